package io.heapside.heap.snapshot;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.base.HeapUse;
import io.heapside.heap.scan.GraphOrder;
import io.heapside.heap.scan.InstanceSweep;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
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

/** One fork and the life of its child. Closing it frees all that a scan has not taken over. */
final class SnapshotAttempt implements AutoCloseable {
  private static final int MAX_THREADS = 8;
  private static final long HEAP_BYTES_PER_CLASS = 150;

  /** On one thread, beside a busy application. */
  private static final long CHILD_NANOS_PER_BYTE = 2;

  private static final Duration MAX_PARKED_WALK = Duration.ofMillis(100);

  /**
   * Room in the results for classes that load before the fork, or that only the CDS archive has.
   */
  private static final int SPARE_CLASSES = 16_384;

  private final Landmarks landmarks;
  private final SnapshotPauses pauses;
  private final InstanceSweep sweep;
  private final ChildWatch watch;
  private final HeapIteration candidates = new HeapIteration();
  private @Nullable Snapshot snapshot;
  private @Nullable SnapshotScan scan;

  /**
   * How the child ended, and how long the application was stopped for it.
   *
   * @param needNamedRoots as {@link Snapshot#needNamedRoots}
   * @param scan null unless the child has finished
   */
  record Outcome(
      Snapshot.State state,
      String ending,
      Duration pause,
      long needNamedRoots,
      @Nullable SnapshotScan scan) {}

  SnapshotAttempt(
      Landmarks landmarks, SnapshotPauses pauses, InstanceSweep sweep, ChildWatch watch) {
    this.landmarks = landmarks;
    this.pauses = pauses;
    this.sweep = sweep;
    this.watch = watch;
  }

  /** Call it once. Earlier attempts have {@code spent} some of the plan's pause. */
  Outcome run(ScanPlan asked, Way way, Stacks stacks, Duration spent) throws ScanFailure {
    CollectionGap gap = new CollectionGap();
    // Held until the scan is closed, so that no Klass address can come to mean another class.
    Class<?>[] classes = Classes.loaded();
    ScanFailure.requireHeapRoom(HEAP_BYTES_PER_CLASS * classes.length);
    ScanPlan plan = asked.among(classes).within(asked.maxPause().minus(spent));
    KnownObjects known = new KnownObjects();
    Snapshot child = prepare(plan, classes, known);
    snapshot = child;
    gap.await(Duration.ofNanos(CHILD_NANOS_PER_BYTE * HeapUse.used() / markingThreads()));
    findCandidates(plan, stacks, classes);
    child.askAbout(candidates);
    watch.guard(child);
    Duration pause = candidates.pause().plus(freeze(child, plan, way, known, stacks));
    // At once, before a class that was loaded since the first list can be unloaded again.
    Class<?>[] classesAfter = Classes.loaded();
    Snapshot.State state = watch.awaitResults(child, pause);
    if (state == Snapshot.State.FINISHED) {
      SnapshotScan finished =
          new SnapshotScan(child, landmarks, classes, classesAfter, candidates, spent.plus(pause));
      if (plan.graph() != null) {
        finished.describeTo(plan.graph());
      }
      scan = finished;
    }
    return new Outcome(state, child.ending(), pause, child.needNamedRoots(), scan);
  }

  private void findCandidates(ScanPlan plan, Stacks stacks, Class<?>[] classes) throws ScanFailure {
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
        candidates);
  }

  private Snapshot prepare(ScanPlan plan, Class<?>[] classes, KnownObjects known) {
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
      Snapshot snapshot, ScanPlan plan, Way way, KnownObjects known, Stacks stacks)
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
    Object[] parked = ParkedThreads.choose(landmarks);
    // The fork cannot be cut short, so the roots get the budget less what the fork should take.
    Duration budget = plan.maxPause().minus(candidates.pause());
    long rootNanos =
        Math.max(budget.minus(pauses.estimate(stacks)).toNanos(), budget.toNanos() / 2);
    long parkedNanos = Math.min(rootNanos / 2, MAX_PARKED_WALK.toNanos());
    Duration frozen =
        Duration.ofNanos(
            snapshot.freezeNamingRoots(
                known.objects(), subjects, parked, rootNanos, parkedNanos, stacks.nativeBytes()));
    if (!snapshot.hasForked()) {
      throw ScanFailure.abandonedAfter(candidates.pause().plus(frozen), frozen.multipliedBy(2));
    }
    if (parked.length == 0) {
      pauses.record(stacks, frozen);
    }
    return frozen;
  }

  @Override
  public void close() {
    if (scan == null) {
      if (snapshot != null) {
        snapshot.close();
      }
      candidates.close();
    }
  }
}
