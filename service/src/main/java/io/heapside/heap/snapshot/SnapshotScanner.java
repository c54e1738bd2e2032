package io.heapside.heap.snapshot;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.base.HeapUse;
import io.heapside.config.EngineChoice;
import io.heapside.heap.scan.GraphOrder;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.InstanceSweep;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.PauseModel;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.ScanWatcher;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Stacks;
import io.heapside.jni.Classes;
import io.heapside.jni.HeapIteration;
import io.heapside.jni.Snapshot;
import io.heapside.object.Visibility;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import jdk.internal.misc.Unsafe;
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

  /** A fork copies page tables, which take about 20 ms for each resident gigabyte. */
  private final PauseModel pauses = new PauseModel(0.02, 256 * MIB);

  private final InstanceSweep sweep;
  private final MemoryLimits memoryLimits;
  private @Nullable Landmarks landmarks;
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
    landmarks();
    return pauses.estimate(size(Stacks.sample()));
  }

  @Override
  public void checkMemory() throws ScanFailure {
    try (ChildWatch watch = new ChildWatch(memoryLimits, marked -> true)) {
      watch.checkRoomToFork(residentBytes(), Stacks.sample());
    }
  }

  @Override
  public Scan scan(ScanPlan asked, ScanWatcher watcher) throws ScanFailure {
    Landmarks landmarks = landmarks();
    HeapIteration candidates = new HeapIteration();
    try (ChildWatch watch = new ChildWatch(memoryLimits, watcher)) {
      CollectionGap gap = new CollectionGap();
      Stacks stacks = Stacks.sample();
      watch.checkRoomToFork(residentBytes(), stacks);
      // Held until the scan is closed, so that no Klass address can come to mean another class.
      Class<?>[] classes = Classes.loaded();
      ScanFailure.requireHeapRoom(HEAP_BYTES_PER_CLASS * classes.length);
      ScanPlan plan = asked.among(classes);
      KnownObjects known = new KnownObjects();
      Snapshot snapshot = prepare(plan, landmarks, classes, known, watch);
      try {
        gap.await(Duration.ofNanos(CHILD_NANOS_PER_BYTE * HeapUse.used() / markingThreads()));
        findCandidates(plan, classes, candidates);
        snapshot.askAbout(candidates);
        watch.guard(snapshot);
        Duration pause = freeze(snapshot, plan, known, stacks, candidates.pause());
        // At once, before a class that was loaded since the first list can be unloaded again.
        Class<?>[] classesAfter = Classes.loaded();
        if (!watch.awaitResults(snapshot, pause)) {
          String reason = "its self-test failed on this JVM: the child " + snapshot.ending();
          throw hasPassedSelfTest ? ScanFailure.afterPause(reason, pause) : distrust(reason, pause);
        }
        hasPassedSelfTest = true;
        SnapshotScan scan =
            new SnapshotScan(snapshot, landmarks, classes, classesAfter, candidates, pause);
        if (plan.graph() != null) {
          scan.describeTo(plan.graph());
        }
        return scan;
      } catch (ScanFailure | RuntimeException | Error e) {
        snapshot.close();
        throw e;
      }
    } catch (ScanFailure | RuntimeException | Error e) {
      candidates.close();
      throw e;
    }
  }

  private void findCandidates(ScanPlan plan, Class<?>[] classes, HeapIteration into)
      throws ScanFailure {
    List<Selection> tagFirst = plan.selections().stream().filter(Selection::tagFirst).toList();
    if (tagFirst.isEmpty()) {
      return;
    }
    Duration estimate = sweep.estimatePause().plus(estimatePause());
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

  /** What the pause grows with. */
  private long size(Stacks stacks) throws ScanFailure {
    return residentBytes() + pauses.asBytes(stacks.pause());
  }

  /** Forks, and returns the scan's whole pause. */
  private Duration freeze(
      Snapshot snapshot, ScanPlan plan, KnownObjects known, Stacks stacks, Duration spent)
      throws ScanFailure {
    GraphOrder graph = plan.graph();
    if (graph != null) {
      snapshot.exportTo(graph.forChild());
    }
    Object[] subjects = graph == null ? new Object[0] : graph.subjects();
    Object[] parked = ParkedThreads.choose(landmarks());
    long size = size(stacks);
    // The fork cannot be cut short, so the roots get the budget less what the fork should take.
    Duration budget = plan.maxPause().minus(spent);
    long rootNanos = Math.max(budget.minus(pauses.estimate(size)).toNanos(), budget.toNanos() / 2);
    long parkedNanos = Math.min(rootNanos / 2, MAX_PARKED_WALK.toNanos());
    Duration frozen =
        Duration.ofNanos(
            snapshot.freeze(
                known.objects(), subjects, parked, rootNanos, parkedNanos, stacks.nativeBytes()));
    if (!snapshot.hasForked()) {
      throw ScanFailure.abandonedAfter(spent.plus(frozen), frozen.multipliedBy(2));
    }
    if (parked.length == 0) {
      pauses.record(size, frozen);
    }
    return spent.plus(frozen);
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

  /** The third number counts resident pages that are backed by files, which a fork skips. */
  private static long residentBytes() throws ScanFailure {
    try {
      String[] pages =
          Files.readString(Path.of("/proc/self/statm"), StandardCharsets.US_ASCII).split(" ", 4);
      return (Long.parseLong(pages[1]) - Long.parseLong(pages[2])) * Unsafe.getUnsafe().pageSize();
    } catch (IOException e) {
      throw new ScanFailure("it cannot read " + e.getMessage());
    }
  }
}
