package io.heapside.heap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scan that is running, and the last few that have ended. */
public final class ScanLog {
  private static final int KEPT = 50;

  /**
   * A scan in progress.
   *
   * @param requests how many share the scan
   */
  public record Running(String engine, Instant started, int requests, long objectsMarked) {}

  /**
   * What a scan cost.
   *
   * @param failure null if the scan gave its result
   */
  public record Ended(
      String engine,
      Instant started,
      int requests,
      Duration pause,
      Duration duration,
      @Nullable String failure) {}

  /**
   * Work on a scan's graph.
   *
   * @param steps roughly how many objects and references the phase has passed
   */
  public record Analysing(String phase, Instant started, long steps) {}

  private volatile @Nullable Analysing analysing;
  private final Deque<Ended> ended = new ArrayDeque<>();
  private final ScanTotals totals = new ScanTotals();
  private @Nullable Running running;
  private long total;

  public synchronized @Nullable Running running() {
    return running;
  }

  public @Nullable Analysing analysing() {
    return analysing;
  }

  void analysing(@Nullable Analysing work) {
    analysing = work;
  }

  /** The newest first. */
  public synchronized List<Ended> recent() {
    return List.copyOf(ended);
  }

  /** How many scans have ended since the start. */
  public synchronized long total() {
    return total;
  }

  public ScanTotals totals() {
    return totals;
  }

  synchronized void progressed(Running scan) {
    running = scan;
  }

  synchronized void ended(Ended scan) {
    running = null;
    total++;
    totals.ended(scan);
    ended.addFirst(scan);
    if (ended.size() > KEPT) {
      ended.removeLast();
    }
  }
}
