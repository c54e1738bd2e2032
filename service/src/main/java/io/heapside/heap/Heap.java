package io.heapside.heap;

import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import io.heapside.config.EngineChoice;
import io.heapside.config.Options;
import io.heapside.heap.graph.WorkFiles;
import io.heapside.heap.jvmti.JvmtiScanner;
import io.heapside.heap.scan.InstanceSweep;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import io.heapside.heap.snapshot.SnapshotScanner;
import io.heapside.object.LoaderLabels;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Answers questions about the live heap. Each call blocks until its scan is done, or refused. */
public final class Heap implements AutoCloseable {
  /** What a request holds for each instance that it fetches: list slots, weak references, an id. */
  private static final long BYTES_PER_INSTANCE = 200;

  private final ScanLog log = new ScanLog();
  private final RecentInstances recent = new RecentInstances();
  private final LoaderLabels loaders;
  private final Scheduler scheduler;
  private final Engines engines;
  private final Graphs graphs;
  private final GlobalReferences globalReferences;
  private volatile @Nullable Histogram lastHistogram;

  public Heap(Options options, LoaderLabels loaders) {
    this.loaders = loaders;
    DutyBudget duty = new DutyBudget(options.scanDuty(), options.scanBurst(), System::nanoTime);
    scheduler = new Scheduler(duty, log);
    globalReferences = new GlobalReferences(loaders, duty);
    InstanceSweep sweep = new InstanceSweep();
    MemoryLimits limits = new MemoryLimits(options.cgroupDir());
    SnapshotScanner snapshot = new SnapshotScanner(sweep, limits);
    engines = new Engines(snapshot, new JvmtiScanner(sweep, limits), scheduler);
    WorkFiles files = new WorkFiles(options.workDir(), limits);
    graphs =
        new Graphs(snapshot, JvmtiScanner.forGraphs(sweep, limits), scheduler, duty, log, files);
  }

  public Graphs graphs() {
    return graphs;
  }

  public ScanLog log() {
    return log;
  }

  public GlobalReferences globalReferences() {
    return globalReferences;
  }

  public Forecast forecast(EngineChoice choice, Duration maxPause) {
    return engines.forecast(choice, maxPause);
  }

  public Histogram histogram(ScanOptions options) {
    Histogram last = lastHistogram;
    if (last != null && options.accepts(last.cost())) {
      return last;
    }
    try (SharedScan shared = engines.scan(null, options)) {
      Histogram histogram =
          new Histogram(
              shared.scan().tallies().stream()
                  .map(this::row)
                  .sorted(Histogram.MOST_BYTES_FIRST)
                  .toList(),
              shared.cost());
      lastHistogram = histogram;
      return histogram;
    }
  }

  private Histogram.Row row(Tally tally) {
    Class<?> type = tally.type();
    return type == null
        ? new Histogram.Row(Histogram.UNNAMED, "unknown", tally.count(), tally.bytes())
        : new Histogram.Row(type.getTypeName(), loaders.of(type), tally.count(), tally.bytes());
  }

  public Instances instances(Selection selection, ScanOptions options) {
    ListedInstances earlier = recent.find(selection, options);
    if (earlier != null) {
      return earlier;
    }
    StreamedInstances streamed = scan(selection, options);
    if (streamed.expected() > ListedInstances.MAX) {
      return streamed;
    }
    ListedInstances listed = ListedInstances.draining(streamed);
    if (listed.isWorthSecondScan()) {
      listed = withMissingFound(listed, selection, options);
    }
    recent.put(selection, listed);
    return listed;
  }

  /** Scans again with the instances tagged beforehand, if what is left of the budgets allows. */
  private ListedInstances withMissingFound(
      ListedInstances first, Selection selection, ScanOptions options) {
    Duration budget = options.maxPause().minus(first.cost().pause());
    StreamedInstances again;
    try {
      again =
          scan(
              selection.taggedFirst(),
              new ScanOptions(EngineChoice.SNAPSHOT, budget, Duration.ZERO, options.callerLeft()));
    } catch (Problem refused) {
      return first;
    }
    if (again.expected() > ListedInstances.MAX) {
      again.close();
      return first.alsoCosting(again.cost());
    }
    ListedInstances second = ListedInstances.draining(again);
    return second.missing() <= first.missing()
        ? second.alsoCosting(first.cost())
        : first.alsoCosting(second.cost());
  }

  private StreamedInstances scan(Selection selection, ScanOptions options) {
    SharedScan shared = engines.scan(selection, options);
    try {
      StreamedInstances streamed = new StreamedInstances(shared, selection);
      HeapUse.requireRoom(BYTES_PER_INSTANCE * Math.min(streamed.expected(), ListedInstances.MAX));
      return streamed;
    } catch (RuntimeException | Error e) {
      shared.close();
      throw e;
    }
  }

  @Override
  public void close() {
    scheduler.close();
  }
}
