package io.heapside.heap.snapshot;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.base.HeapUse;
import io.heapside.config.EngineChoice;
import io.heapside.heap.scan.GraphOrder;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.InstanceSweep;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.ScanWatcher;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Stacks;
import io.heapside.heap.snapshot.RootChoice.Way;
import io.heapside.jni.Classes;
import io.heapside.jni.HeapIteration;
import io.heapside.jni.Snapshot;
import io.heapside.object.Visibility;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Stops the application only for its roots and a fork; the child does the rest. */
public final class SnapshotScanner implements HeapScanner {
  private static final int MAX_THREADS = 8;
  private static final long HEAP_BYTES_PER_CLASS = 150;

  /** On one thread, beside a busy application. */
  private static final long CHILD_NANOS_PER_BYTE = 2;

  private static final Duration MAX_PARKED_WALK = Duration.ofMillis(100);

  /**
   * Room in the results for classes that load before the fork, or that only the CDS archive has.
   */
  private static final int SPARE_CLASSES = 16_384;

  private final SnapshotPauses pauses = new SnapshotPauses();
  private final InstanceSweep sweep;
  private final MemoryLimits memoryLimits;
  private @Nullable Landmarks landmarks;
  private @Nullable RootChoice roots;
  private volatile @Nullable ScanFailure unusable;
  private boolean hasPassedSelfTest;

  public SnapshotScanner(InstanceSweep sweep, MemoryLimits memoryLimits) {
    this.sweep = sweep;
    this.memoryLimits = memoryLimits;
  }

  @Override
  public String name() {
    return EngineChoice.SNAPSHOT.word();
  }

  @Override
  public Duration estimatePause() throws ScanFailure {
    return pauses.estimate(leastOfStacks());
  }

  @Override
  public Duration estimateGraphPause() throws ScanFailure {
    landmarks();
    return pauses.estimate(Stacks.sample());
  }

  @Override
  public void checkMemory() throws ScanFailure {
    try (ChildWatch watch = new ChildWatch(memoryLimits, marked -> true)) {
      watch.checkRoomToFork(leastOfStacks());
    }
  }

  private Stacks leastOfStacks() throws ScanFailure {
    return roots().canRead() ? Stacks.unwalked() : Stacks.sample();
  }

  @Override
  public Scan scan(ScanPlan plan, ScanWatcher watcher) throws ScanFailure {
    RootChoice roots = roots();
    Way cheapest = roots.cheapest(plan);
    Way way = roots.likeliest(plan, cheapest);
    Duration spent = Duration.ZERO;
    while (true) {
      Stacks stacks = way == Way.READ ? Stacks.unwalked() : Stacks.sample();
      Duration budget = plan.maxPause().minus(spent);
      Duration estimate = pauses.estimate(stacks);
      if (estimate.compareTo(budget) > 0) {
        if (way == cheapest || !spent.isZero()) {
          throw ScanFailure.estimatedOver(estimate, budget).after(spent);
        }
        way = cheapest;
        continue;
      }
      Attempt attempt;
      try {
        attempt = attempt(plan, way, stacks, spent, watcher);
      } catch (ScanFailure failure) {
        throw failure.after(spent);
      }
      if (attempt.scan() != null) {
        return attempt.scan();
      }
      spent = spent.plus(attempt.pause());
      way = attempt.next();
    }
  }

  /** Without a scan, the child has given up, and another should get its roots in the next way. */
  private record Attempt(@Nullable SnapshotScan scan, Duration pause, Way next) {}

  private Attempt attempt(
      ScanPlan asked, Way way, Stacks stacks, Duration spent, ScanWatcher watcher)
      throws ScanFailure {
    Landmarks landmarks = landmarks();
    HeapIteration candidates = new HeapIteration();
    Snapshot snapshot = null;
    SnapshotScan result = null;
    try (ChildWatch watch = new ChildWatch(memoryLimits, watcher)) {
      try {
        CollectionGap gap = new CollectionGap();
        watch.checkRoomToFork(stacks);
        // Held until the scan is closed, so that no Klass address can come to mean another class.
        Class<?>[] classes = Classes.loaded();
        ScanFailure.requireHeapRoom(HEAP_BYTES_PER_CLASS * classes.length);
        ScanPlan plan = asked.among(classes).within(asked.maxPause().minus(spent));
        KnownObjects known = new KnownObjects();
        snapshot = prepare(plan, landmarks, classes, known, watch);
        gap.await(Duration.ofNanos(CHILD_NANOS_PER_BYTE * HeapUse.used() / markingThreads()));
        findCandidates(plan, stacks, classes, candidates);
        snapshot.askAbout(candidates);
        watch.guard(snapshot);
        Duration pause =
            candidates.pause().plus(freeze(snapshot, plan, way, known, stacks, candidates.pause()));
        // At once, before a class that was loaded since the first list can be unloaded again.
        Class<?>[] classesAfter = Classes.loaded();
        Snapshot.State end = watch.awaitResults(snapshot, pause);
        if (end == Snapshot.State.FAILED_SELF_TEST) {
          String reason = "its self-test failed on this JVM: the child " + snapshot.ending();
          throw hasPassedSelfTest ? ScanFailure.afterPause(reason, pause) : distrust(reason, pause);
        }
        hasPassedSelfTest = true;
        if (end == Snapshot.State.UNKNOWN_FRAME) {
          roots().metUnknownFrame();
          return new Attempt(null, pause, Way.NAMED);
        }
        roots().met(plan.selections(), snapshot.needNamedRoots());
        if (end == Snapshot.State.NEEDS_NAMED_ROOTS) {
          return new Attempt(null, pause, Way.READ_AND_NAMED);
        }
        SnapshotScan scan =
            new SnapshotScan(
                snapshot, landmarks, classes, classesAfter, candidates, spent.plus(pause));
        if (plan.graph() != null) {
          scan.describeTo(plan.graph());
        }
        result = scan;
        return new Attempt(scan, pause, way);
      } finally {
        // Before the watch's gauges are closed.
        if (result == null) {
          if (snapshot != null) {
            snapshot.close();
          }
          candidates.close();
        }
      }
    }
  }

  private void findCandidates(ScanPlan plan, Stacks stacks, Class<?>[] classes, HeapIteration into)
      throws ScanFailure {
    List<Selection> tagFirst = plan.selections().stream().filter(Selection::tagFirst).toList();
    if (tagFirst.isEmpty()) {
      return;
    }
    Duration estimate = sweep.estimatePause().plus(pauses.estimate(stacks));
    if (estimate.compareTo(plan.maxPause()) > 0) {
      throw ScanFailure.estimatedOver(estimate, plan.maxPause());
    }
    sweep.find(
        Arrays.stream(classes)
            .filter(type -> !Visibility.isOwn(type))
            .filter(type -> tagFirst.stream().anyMatch(selection -> selection.matches(type)))
            .toList(),
        into);
  }

  private static Snapshot prepare(
      ScanPlan plan,
      Landmarks landmarks,
      Class<?>[] classes,
      KnownObjects known,
      ChildWatch watch) {
    LongStream.Builder selected = LongStream.builder();
    for (Class<?> type : classes) {
      long mask = plan.maskOf(type);
      if (mask != 0) {
        selected.add(landmarks.klassOf(type)).add(mask);
      }
    }
    return new Snapshot(
        landmarks.encode(),
        known.expectations(),
        selected.build().toArray(),
        plan.wanted(),
        markingThreads(),
        watch.deadlineSeconds(),
        2L * classes.length + SPARE_CLASSES,
        Runtime.getRuntime().totalMemory() / Long.BYTES);
  }

  /** The JVM's count of processors allows for a container's quota. */
  private static int markingThreads() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return (int) Math.min(cores, 1 + HeapUse.used() / (64 * MIB));
  }

  /** Forks, and returns how long that stopped the application. */
  private Duration freeze(
      Snapshot snapshot, ScanPlan plan, Way way, KnownObjects known, Stacks stacks, Duration spent)
      throws ScanFailure {
    if (way != Way.NAMED) {
      snapshot.readFrames();
    }
    if (way == Way.READ) {
      Duration frozen = Duration.ofNanos(snapshot.freeze(known.objects()));
      pauses.record(stacks, frozen);
      return frozen;
    }
    GraphOrder graph = plan.graph();
    if (graph != null) {
      snapshot.exportTo(graph.forChild());
    }
    Object[] subjects = graph == null ? new Object[0] : graph.subjects();
    Object[] parked = ParkedThreads.choose(landmarks());
    // The fork cannot be cut short, so the roots get the budget less what the fork should take.
    Duration budget = plan.maxPause().minus(spent);
    long rootNanos =
        Math.max(budget.minus(pauses.estimate(stacks)).toNanos(), budget.toNanos() / 2);
    long parkedNanos = Math.min(rootNanos / 2, MAX_PARKED_WALK.toNanos());
    Duration frozen =
        Duration.ofNanos(
            snapshot.freezeNamingRoots(
                known.objects(), subjects, parked, rootNanos, parkedNanos, stacks.nativeBytes()));
    if (!snapshot.hasForked()) {
      throw ScanFailure.abandonedAfter(spent.plus(frozen), frozen.multipliedBy(2));
    }
    if (parked.length == 0) {
      pauses.record(stacks, frozen);
    }
    return frozen;
  }

  private synchronized RootChoice roots() throws ScanFailure {
    landmarks();
    if (roots == null) {
      roots = new RootChoice();
    }
    return roots;
  }

  private synchronized Landmarks landmarks() throws ScanFailure {
    ScanFailure known = unusable;
    if (known != null) {
      throw known;
    }
    if (landmarks == null) {
      try {
        landmarks = ForkSupport.check();
      } catch (ScanFailure e) {
        throw distrust(e.reason(), Duration.ZERO);
      }
    }
    return landmarks;
  }

  private ScanFailure distrust(String reason, Duration pause) {
    unusable = new ScanFailure(reason);
    return ScanFailure.afterPause(reason, pause);
  }
}
