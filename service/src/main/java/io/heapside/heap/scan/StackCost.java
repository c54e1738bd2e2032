package io.heapside.heap.scan;

import io.heapside.jni.Threads;
import java.time.Duration;
import java.util.List;

/**
 * A guess at how long JVMTI takes over the threads' stacks. Before its first callback, where no
 * deadline can reach, HotSpot deoptimizes each compiled frame that has an object which does not
 * escape. Each takes a safepoint, whose cost grows with the number of threads.
 */
public final class StackCost {
  private static final long NANOS_PER_THREAD = 30_000;
  private static final long NANOS_PER_DEOPTIMIZATION = 15_000;
  private static final long NANOS_PER_DEOPTIMIZATION_AND_THREAD = 50;

  /** The frames of a pool's idle thread, which have no such objects. */
  private static final int IDLE_DEPTH = 12;

  /** Nothing tells which frames have them. Above an idle stack, this takes one in so many. */
  private static final int FRAMES_PER_DEOPTIMIZATION = 10;

  private static final int FEW_THREADS = 200;
  private static final int SAMPLES = 24;

  private StackCost() {}

  public static Duration estimate() {
    List<Thread> threads = Threads.platform();
    long count = threads.size();
    long frames = 0;
    for (int i = 0; count > FEW_THREADS && i < SAMPLES; i++) {
      frames += Math.max(0, Threads.depth(threads.get((int) (i * count / SAMPLES))) - IDLE_DEPTH);
    }
    long deoptimizations = frames * count / SAMPLES / FRAMES_PER_DEOPTIMIZATION;
    return Duration.ofNanos(
        count * NANOS_PER_THREAD
            + deoptimizations
                * (NANOS_PER_DEOPTIMIZATION + count * NANOS_PER_DEOPTIMIZATION_AND_THREAD));
  }
}
