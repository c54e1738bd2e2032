package io.heapside.heap.scan;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Predicts a pause that grows with some size, from the last few. It takes the best of them, since a
 * pause that met a collection says nothing about the next. Old ones are forgotten, so that a
 * refusal is not for ever.
 */
public final class PauseModel {
  private static final int SAMPLES = 3;
  private static final long MEMORY_NANOS = Duration.ofMinutes(10).toNanos();

  private record Sample(double nanosPerByte, long takenAt) {}

  private final double priorNanosPerByte;
  private final long fixedBytes;
  private final Deque<Sample> samples = new ArrayDeque<>();

  /**
   * Starts from a guess at the rate.
   *
   * @param fixedBytes the part of the pause that does not depend on the size, as a size
   */
  public PauseModel(double priorNanosPerByte, long fixedBytes) {
    this.priorNanosPerByte = priorNanosPerByte;
    this.fixedBytes = fixedBytes;
  }

  /** A guessed time as a size, so that the samples correct it too. */
  public long asBytes(Duration guess) {
    return (long) ((double) guess.toNanos() / priorNanosPerByte);
  }

  public synchronized Duration estimate(long bytes) {
    samples.removeIf(sample -> System.nanoTime() - sample.takenAt() > MEMORY_NANOS);
    double rate = samples.size() < 2 ? priorNanosPerByte : Double.MAX_VALUE;
    for (Sample sample : samples) {
      rate = Math.min(rate, sample.nanosPerByte());
    }
    return Duration.ofNanos((long) (rate * (double) (bytes + fixedBytes)));
  }

  public synchronized void record(long bytes, Duration pause) {
    if (samples.size() == SAMPLES) {
      samples.removeFirst();
    }
    samples.add(new Sample((double) pause.toNanos() / (bytes + fixedBytes), System.nanoTime()));
  }
}
