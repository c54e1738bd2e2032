package io.heapside.heap.jvmti;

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
import io.heapside.heap.scan.Stacks;
import io.heapside.jni.Classes;
import io.heapside.jni.HeapIteration;
import io.heapside.jni.HeapWalk;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows references from the roots with the application stopped. */
public final class JvmtiScanner implements HeapScanner {
  private static final long HEAP_BYTES_PER_CLASS = 400;
  private static final int MOST_TIMES_LONGER = 3;
  private static final long NATIVE_BYTES_PER_TAG = 80;

  private final PauseModel pauses;
  private final InstanceSweep sweep;
  private final MemoryLimits memoryLimits;

  public JvmtiScanner(InstanceSweep sweep, MemoryLimits memoryLimits) {
    this(sweep, memoryLimits, 8);
  }

  /** For graphs, which take a tag for each object and so have pauses of their own. */
  public static JvmtiScanner forGraphs(InstanceSweep sweep, MemoryLimits memoryLimits) {
    return new JvmtiScanner(sweep, memoryLimits, 20);
  }

  private JvmtiScanner(InstanceSweep sweep, MemoryLimits memoryLimits, double nanosPerByte) {
    this.sweep = sweep;
    this.memoryLimits = memoryLimits;
    pauses = new PauseModel(nanosPerByte, 4 * HeapUse.MIB);
  }

  @Override
  public String name() {
    return EngineChoice.JVMTI.word();
  }

  @Override
  public Duration estimatePause() {
    return pauses.estimate(size(Stacks.sample())).plus(sweep.estimatePause());
  }

  @Override
  public Scan scan(ScanPlan asked, ScanWatcher watcher) throws ScanFailure {
    Class<?>[] classes = Classes.loaded();
    ScanPlan plan = asked.among(classes);
    ScanFailure.requireHeapRoom(HEAP_BYTES_PER_CLASS * classes.length);
    Stacks stacks = Stacks.sample();
    long spare = spareMemory(stacks);
    Duration pause;
    UnreportedReferences unreported;
    try (HeapIteration lambdas = new HeapIteration()) {
      sweep.find(
          Arrays.stream(classes)
              .filter(type -> plan.countsAll() || plan.maskOf(type) != 0)
              .filter(UnreportedReferences::isStatelessLambda)
              .toList(),
          lambdas);
      pause = lambdas.pause();
      unreported = new UnreportedReferences(classes, lambdas);
    }
    Object[] known = unreported.known();
    @Nullable Object[] gate = unreported.firstGate();
    long[] owners = unreported.gateOwners();
    long[] rules = new WalkRules(plan).encode(known);
    long size = size(stacks);
    while (true) {
      HeapWalk walk = new HeapWalk(rules, plan.wanted(), spare / NATIVE_BYTES_PER_TAG);
      try {
        GraphOrder graph = plan.graph();
        if (graph != null) {
          walk.recordTo(graph.forWalk());
        }
        Duration walked = Duration.ofNanos(walk.run(known, gate, owners, nanosLeft(plan, pause)));
        pause = pause.plus(walked);
        if (walk.ranOutOfTags()) {
          throw ScanFailure.afterPause(
              "its tags would take more than the %d MiB of memory that can be spared"
                  .formatted(spare / HeapUse.MIB),
              pause);
        }
        if (!walk.isComplete()) {
          Duration rest = rest(walked, walk.countedBytes());
          pauses.record(size, walked.plus(rest));
          Duration usedUp = Collections.max(List.of(pause, plan.maxPause()));
          throw ScanFailure.abandonedAfter(pause, usedUp.plus(rest));
        }
        pauses.record(size, walked);
        if (graph != null && !walk.missedGate()) {
          pause = pause.plus(graph.walked(known, pause));
        }
        JvmtiScan scan = new JvmtiScan(walk, known, pause);
        if (!walk.missedGate()) {
          return scan;
        }
        // A loader that only a stack holds can be reached after the gates, which then open too
        // late.
        scan.reached().forEach(index -> WalkRules.markReached(rules, index));
      } catch (ScanFailure | RuntimeException | Error e) {
        walk.close();
        throw e;
      }
      walk.close();
    }
  }

  /**
   * How much longer an abandoned walk would have taken, at its pace so far. That pace may be of the
   * roots alone, so it is trusted only so far.
   */
  private static Duration rest(Duration walked, long countedBytes) {
    long survived = HeapUse.survived();
    long liveBytes = countedBytes < survived ? survived : HeapUse.used();
    double times = (double) Math.max(0, liveBytes - countedBytes) / Math.max(1, countedBytes);
    return Duration.ofNanos((long) (Math.min(times, MOST_TIMES_LONGER) * walked.toNanos()));
  }

  private long size(Stacks stacks) {
    return HeapUse.survived() + pauses.asBytes(stacks.coldPause());
  }

  /**
   * Half of what is left, unless the stacks need more. Where the kernel does not say, no limit is
   * known.
   */
  private long spareMemory(Stacks stacks) throws ScanFailure {
    long headroom = stacks.requireRoom(memoryLimits);
    return Math.min(headroom / 2, headroom - stacks.nativeBytes());
  }

  /** JDK 17 marks in object headers, and ends every walk with a pass over the heap to undo that. */
  private long nanosLeft(ScanPlan plan, Duration spent) {
    Duration left = plan.maxPause().minus(spent);
    return (Runtime.version().feature() < 19 ? left.minus(sweep.estimatePause()) : left).toNanos();
  }
}
