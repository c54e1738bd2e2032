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
import io.heapside.jni.NativeLibrary;
import io.heapside.object.LoaderLabels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
    InstanceSweep sweep = new InstanceSweep();
    MemoryLimits limits = new MemoryLimits(options.cgroupDir());
    globalReferences = new GlobalReferences(loaders, duty, limits);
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
    String absence = NativeLibrary.absence();
    return absence == null
        ? engines.forecast(choice, maxPause)
        : new Forecast("none", absence, null);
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
    List<Selection> one = List.of(selection);
    Instances found = withMissingFound(scan(one, options), one, options).get(0);
    if (found instanceof ListedInstances listed) {
      recent.put(selection, listed);
    }
    return found;
  }

  /**
   * One fresh scan for up to 64 selections, with a result for each. None may want more than 100,000
   * instances, so no result needs closing.
   */
  public List<Instances> instances(List<Selection> selections, ScanOptions options) {
    return withMissingFound(scan(selections, options), selections, options);
  }

  /** Scans again with the instances tagged beforehand, if what is left of the budgets allows. */
  private List<Instances> withMissingFound(
      List<Instances> first, List<Selection> selections, ScanOptions options) {
    ScanCost cost = first.get(0).cost();
    List<Integer> lacking =
        IntStream.range(0, first.size())
            .filter(
                i -> first.get(i) instanceof ListedInstances listed && listed.isWorthSecondScan())
            .boxed()
            .toList();
    if (lacking.isEmpty()) {
      return first;
    }
    Duration budget = options.maxPause().minus(cost.pause());
    List<Instances> again;
    try {
      again =
          scan(
              lacking.stream().map(i -> selections.get(i).taggedFirst()).toList(),
              new ScanOptions(EngineChoice.SNAPSHOT, budget, Duration.ZERO, options.callerLeft()));
    } catch (Problem refused) {
      return first;
    }
    List<Instances> best = new ArrayList<>(first);
    for (int i = 0; i < lacking.size(); i++) {
      ListedInstances before = (ListedInstances) first.get(lacking.get(i));
      try (Instances after = again.get(i)) {
        best.set(
            lacking.get(i),
            after instanceof ListedInstances listed && listed.missing() <= before.missing()
                ? listed.alsoCosting(cost)
                : before.alsoCosting(after.cost()));
      }
    }
    return best;
  }

  /** Lists the instances of each selection, unless they are too many to hold. */
  private List<Instances> scan(List<Selection> selections, ScanOptions options) {
    List<Instances> found = new ArrayList<>();
    try (SharedScan shared = engines.scanFor(selections, options)) {
      for (Selection selection : selections) {
        StreamedInstances streamed = new StreamedInstances(shared, selection);
        long expected = streamed.expected();
        HeapUse.requireRoom(BYTES_PER_INSTANCE * Math.min(expected, ListedInstances.MAX));
        // Closing the instances lets go of this hold.
        shared.share();
        found.add(expected > ListedInstances.MAX ? streamed : ListedInstances.draining(streamed));
      }
    }
    return found;
  }

  @Override
  public void close() {
    scheduler.close();
  }
}
