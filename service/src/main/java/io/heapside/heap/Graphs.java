package io.heapside.heap;

import io.heapside.base.Problem;
import io.heapside.heap.graph.ExportedGraph;
import io.heapside.heap.graph.GraphScanner;
import io.heapside.heap.graph.WorkFiles;
import io.heapside.heap.scan.HeapScanner;
import java.time.Duration;
import java.time.Instant;

/** Exports the heap's graph, and keeps the work on it within the budget that scans have. */
public final class Graphs {
  private static final long POLL_NANOS = Duration.ofMillis(100).toNanos();

  /** A graph, and what its scan cost. */
  public record Scanned(ExportedGraph graph, ScanCost cost) {}

  private final HeapScanner snapshot;
  private final HeapScanner jvmti;
  private final Scheduler scheduler;
  private final DutyBudget duty;
  private final ScanLog log;
  private final WorkFiles files;

  Graphs(
      HeapScanner snapshot,
      HeapScanner jvmti,
      Scheduler scheduler,
      DutyBudget duty,
      ScanLog log,
      WorkFiles files) {
    this.snapshot = snapshot;
    this.jvmti = jvmti;
    this.scheduler = scheduler;
    this.duty = duty;
    this.log = log;
    this.files = files;
  }

  public WorkFiles files() {
    return files;
  }

  /** Refuses if scans have used up their share of time. */
  public void checkDuty() {
    duty.check();
  }

  /**
   * Blocks until the graph is written.
   *
   * @param subjects the objects whose nodes it must name
   * @param digests whether to describe the contents of primitive arrays
   */
  public Scanned export(Object[] subjects, boolean digests, ScanOptions options) {
    Engines engines =
        new Engines(
            new GraphScanner(snapshot, files, subjects, digests),
            new GraphScanner(jvmti, files, subjects, digests),
            scheduler);
    try (SharedScan shared = engines.scan(null, options)) {
      return new Scanned(GraphScanner.take(shared.scan()), shared.cost());
    }
  }

  /** Starts work on a graph, on the caller's thread. Only one may be open at a time. */
  public Work begin(ScanOptions options) {
    duty.checkOverdraft();
    return new Work(options);
  }

  /** Its time is charged to the budget when it is closed. */
  public final class Work implements AutoCloseable {
    private final ScanOptions options;
    private final Instant started = Instant.now();
    private final long start = System.nanoTime();
    private long polledAt = start;

    private Work(ScanOptions options) {
      this.options = options;
    }

    /** Throws a {@link Problem} once nobody waits for the work. */
    public void progressed(String phase, long steps) {
      log.analysing(new ScanLog.Analysing(phase, started, steps));
      if (System.nanoTime() - polledAt > POLL_NANOS) {
        polledAt = System.nanoTime();
        if (Thread.currentThread().isInterrupted() || options.callerLeft().getAsBoolean()) {
          throw new Problem(Problem.Kind.UNAVAILABLE, "The request ended before its analysis did.");
        }
      }
    }

    /** The scan's cost, with the time of this work so far. */
    public ScanCost after(ScanCost scan) {
      return scan.plus(Duration.ZERO, Duration.ofNanos(System.nanoTime() - start));
    }

    @Override
    public void close() {
      log.analysing(null);
      duty.charge(Duration.ofNanos(System.nanoTime() - start));
    }
  }
}
