package io.heapside.heap.scan;

import io.heapside.jni.Threads;
import java.time.Duration;
import java.util.List;

/**
 * What the platform threads' stacks will cost a walk from the roots, judged from a sample. Before
 * its first callback, where no deadline can reach, HotSpot describes every frame in native memory,
 * and deoptimizes each compiled frame that has an object which does not escape.
 *
 * @param busyFrames the frames beyond those of a pool's idle thread
 */
public record Stacks(long threads, long frames, long busyFrames) {
  /** Mostly a table of the processor's registers. */
  private static final long BYTES_PER_FRAME =
      System.getProperty("os.arch").equals("aarch64") ? 2500 : 5200;

  private static final long NANOS_PER_THREAD = 15_000;
  private static final long NANOS_PER_FRAME = 2_000;

  /** Each deoptimization takes a safepoint, whose cost grows with the number of threads. */
  private static final long NANOS_PER_DEOPTIMIZATION = 15_000;

  private static final long NANOS_PER_DEOPTIMIZATION_AND_THREAD = 50;

  /** The frames of a pool's idle thread, which have no such objects. */
  private static final int IDLE_DEPTH = 12;

  /** Nothing tells which frames have them. Above an idle stack, this takes one in so many. */
  private static final int FRAMES_PER_DEOPTIMIZATION = 10;

  private static final int FEW_THREADS = 200;
  private static final int SAMPLES = 24;

  public static Stacks sample() {
    List<Thread> threads = Threads.platform();
    long count = threads.size();
    long samples = Math.min(count, SAMPLES);
    long frames = 0;
    long busyFrames = 0;
    for (int i = 0; i < samples; i++) {
      int depth = Threads.depth(threads.get((int) (i * count / samples)));
      frames += depth;
      busyFrames += Math.max(0, depth - IDLE_DEPTH);
    }
    return new Stacks(count, frames * count / samples, busyFrames * count / samples);
  }

  public long nativeBytes() {
    return frames * BYTES_PER_FRAME;
  }

  public Duration pause() {
    long deoptimizations = threads > FEW_THREADS ? busyFrames / FRAMES_PER_DEOPTIMIZATION : 0;
    return Duration.ofNanos(
        threads * NANOS_PER_THREAD
            + frames * NANOS_PER_FRAME
            + deoptimizations
                * (NANOS_PER_DEOPTIMIZATION + threads * NANOS_PER_DEOPTIMIZATION_AND_THREAD));
  }
}
