package io.heapside.retention.graph;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Keeps the few items of most weight. Among equals, those offered first stay. */
public final class Largest {
  private record Entry(int item, long weight) {}

  private static final Comparator<Entry> ASCENDING =
      Comparator.comparingLong(Entry::weight).thenComparingInt(entry -> -entry.item());

  private final int limit;
  private final PriorityQueue<Entry> kept = new PriorityQueue<>(ASCENDING);
  private long toBeat;

  public Largest(int limit) {
    this.limit = limit;
    toBeat = limit == 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
  }

  public void offer(int item, long weight) {
    if (weight > toBeat) {
      kept.add(new Entry(item, weight));
      if (kept.size() > limit) {
        kept.remove();
      }
      toBeat = kept.size() == limit ? kept.element().weight() : toBeat;
    }
  }

  /** The heaviest first. */
  public int[] items() {
    return kept.stream().sorted(ASCENDING.reversed()).mapToInt(Entry::item).toArray();
  }
}
