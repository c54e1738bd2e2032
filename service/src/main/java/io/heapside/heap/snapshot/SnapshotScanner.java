package io.heapside.heap.snapshot;

import io.heapside.config.EngineChoice;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.InstanceSweep;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.ScanWatcher;
import io.heapside.heap.scan.Stacks;
import io.heapside.heap.snapshot.RootChoice.Way;
import io.heapside.heap.snapshot.SnapshotAttempt.Outcome;
import io.heapside.jni.Snapshot;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Stops the application only for a fork, and for any roots that JVMTI must name; the child does the
 * rest.
 */
public final class SnapshotScanner implements HeapScanner {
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
      boolean isGuess = way != cheapest && spent.isZero();
      try (ChildWatch watch = new ChildWatch(memoryLimits, watcher);
          SnapshotAttempt attempt = new SnapshotAttempt(landmarks(), pauses, sweep, watch)) {
        requireWithin(plan.maxPause().minus(spent), stacks);
        watch.checkRoomToFork(stacks);
        isGuess = false;
        Outcome outcome = attempt.run(plan, way, stacks, spent);
        requireSelfTest(outcome);
        roots.learn(plan, way, outcome);
        if (outcome.scan() != null) {
          return outcome.scan();
        }
        spent = spent.plus(outcome.pause());
        way = roots.after(outcome);
      } catch (ScanFailure failure) {
        if (!isGuess) {
          throw failure.after(spent);
        }
        way = cheapest;
      } catch (RuntimeException e) {
        throw ScanFailure.of(e).after(spent);
      }
    }
  }

  private void requireWithin(Duration budget, Stacks stacks) throws ScanFailure {
    Duration estimate = pauses.estimate(stacks);
    if (estimate.compareTo(budget) > 0) {
      throw ScanFailure.estimatedOver(estimate, budget);
    }
  }

  private void requireSelfTest(Outcome outcome) throws ScanFailure {
    if (outcome.state() == Snapshot.State.FAILED_SELF_TEST) {
      String reason = "its self-test failed on this JVM: the child " + outcome.ending();
      throw hasPassedSelfTest
          ? ScanFailure.afterPause(reason, outcome.pause())
          : distrust(reason, outcome.pause());
    }
    hasPassedSelfTest = true;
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
