package io.heapside.heap.scan;

import io.heapside.base.HeapUse;
import io.heapside.jni.CompiledFrames;
import io.heapside.jni.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What the platform threads' stacks will cost a walk from the roots, judged from a sample. Before
 * its first callback, where no deadline can reach, HotSpot describes every frame in native memory,
 * and deoptimizes each compiled frame that has an object which does not escape.
 */
public record Stacks(long threads, long frames, long deoptimizations) {
  /** Mostly a table of the processor's registers. */
  private static final long BYTES_PER_FRAME =
      System.getProperty("os.arch").equals("aarch64") ? 2500 : 5200;

  private static final long NANOS_PER_THREAD = 6_000;
  private static final long NANOS_PER_WALKED_THREAD = 15_000;
  private static final long NANOS_PER_FRAME = 2_000;

  private static final long BYTES_FAULTED_PER_NANO = 2;

  /** Each deoptimization takes a safepoint, whose cost grows with the number of threads. */
  private static final long NANOS_PER_DEOPTIMIZATION = 30_000;

  private static final long NANOS_PER_DEOPTIMIZATION_AND_THREAD = 50;

  /** For a JVM whose compiled frames cannot be read. */
  private static final int FRAMES_PER_DEOPTIMIZATION = 10;

  private static final int SAMPLES = 48;

  /** The golden ratio spreads the samples with no period that the threads' order could share. */
  private static final double STRIDE = 0.618_033_988_749_895;

  /** For a pause that walks no stack. A fork still copies each one's mappings. */
  public static Stacks unwalked() {
    return new Stacks(Threads.platform().size(), 0, 0);
  }

  public static Stacks sample() {
    List<Thread> all = Threads.platform();
    long count = all.size();
    List<Thread> sample = count <= SAMPLES ? all : spreadOver(all);
    long frames = 0;
    for (Thread thread : sample) {
      frames += Threads.depth(thread);
    }
    frames = frames * count / sample.size();
    try {
      return new Stacks(
          count, frames, (long) (count * CompiledFrames.meanWithLocalObjects(sample)));
    } catch (RuntimeException unknownJvm) {
      return new Stacks(count, frames, frames / FRAMES_PER_DEOPTIMIZATION);
    }
  }

  private static List<Thread> spreadOver(List<Thread> all) {
    List<Thread> sample = new ArrayList<>();
    for (int i = 0; i < SAMPLES; i++) {
      sample.add(all.get((int) (i * STRIDE % 1 * all.size())));
    }
    return sample;
  }

  public boolean areWalked() {
    return frames > 0;
  }

  public long nativeBytes() {
    return frames * BYTES_PER_FRAME;
  }

  /** Refuses if the frames' descriptions would not fit. Returns the headroom, as far as known. */
  public long requireRoom(MemoryLimits limits) throws ScanFailure {
    long headroom;
    try {
      headroom = Math.max(0, limits.headroom());
    } catch (IOException | RuntimeException e) {
      return Long.MAX_VALUE;
    }
    if (headroom < nativeBytes()) {
      throw new ScanFailure(
          "the threads' stacks take %d MiB of free memory to walk, and %d MiB are left"
              .formatted(nativeBytes() / HeapUse.MIB + 1, headroom / HeapUse.MIB));
    }
    return headroom;
  }

  /** With the page faults for that memory, which only a snapshot takes beforehand. */
  public Duration coldPause() {
    return pause().plusNanos(nativeBytes() / BYTES_FAULTED_PER_NANO);
  }

  public Duration pause() {
    return Duration.ofNanos(
        threads * (areWalked() ? NANOS_PER_WALKED_THREAD : NANOS_PER_THREAD)
            + frames * NANOS_PER_FRAME
            + deoptimizations
                * (NANOS_PER_DEOPTIMIZATION + threads * NANOS_PER_DEOPTIMIZATION_AND_THREAD));
  }
}
