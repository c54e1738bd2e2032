package io.heapside.heap.scan;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one scan must find.
 *
 * @param countsAll whether every class must be counted, and not only the selected ones
 */
public record ScanPlan(
    List<Selection> selections, boolean countsAll, Duration maxPause, @Nullable GraphOrder graph) {
  public static final int MAX_SELECTIONS = Long.SIZE;

  public ScanPlan(List<Selection> selections, boolean countsAll, Duration maxPause) {
    this(selections, countsAll, maxPause, null);
  }

  /** A plan for the graph alone. */
  public ScanPlan exporting(GraphOrder order) {
    return new ScanPlan(List.of(), true, maxPause, order);
  }

  public ScanPlan within(Duration budget) {
    return new ScanPlan(selections, countsAll, budget, graph);
  }

  public ScanPlan among(Class<?>[] loaded) {
    return new ScanPlan(
        selections.stream().map(selection -> selection.among(loaded)).toList(),
        countsAll,
        maxPause,
        graph);
  }

  /** A bit for each selection that wants instances of the class. */
  public long maskOf(Class<?> type) {
    long mask = 0;
    for (int i = 0; i < selections.size(); i++) {
      mask |= selections.get(i).matches(type) ? 1L << i : 0;
    }
    return mask;
  }

  /** How many objects to keep for each selection, with spares for those that die meanwhile. */
  public long[] wanted() {
    return selections.stream()
        .mapToLong(selection -> Math.min(selection.wanted(), Long.MAX_VALUE / 2))
        .map(wanted -> wanted == 0 ? 0 : wanted + wanted / 8 + 32)
        .toArray();
  }
}
