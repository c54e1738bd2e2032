package io.heapside.heap.scan;

import io.heapside.base.HeapUse;
import java.time.Duration;
import java.util.Objects;

/** An engine could not do a scan. The message says why, as a clause fit for a reply. */
public final class ScanFailure extends Exception {
  /** Made in advance, for when there is no room to make one. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static final ScanFailure HEAP_FULL = new ScanFailure("the Java heap has no room left");

  private final Duration pause;
  private final Duration neededPause;

  public ScanFailure(String reason) {
    this(reason, Duration.ZERO, Duration.ZERO);
  }

  private ScanFailure(String reason, Duration pause, Duration neededPause) {
    super(reason, null, false, false);
    this.pause = pause;
    this.neededPause = neededPause;
  }

  /** Refuses before an allocation that could end in an OutOfMemoryError. */
  public static void requireHeapRoom(long bytes) throws ScanFailure {
    if (!HeapUse.hasBareRoom(bytes)) {
      throw HEAP_FULL;
    }
  }

  public static ScanFailure of(Throwable cause) {
    return new ScanFailure(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
  }

  public static ScanFailure afterPause(String reason, Duration pause) {
    return new ScanFailure(reason, pause, Duration.ZERO);
  }

  public static ScanFailure estimatedOver(Duration estimate, Duration maxPause) {
    return new ScanFailure(
        "it would stop the application for about %d ms, and maxPause leaves %d ms"
            .formatted(estimate.toMillis(), Math.max(0, maxPause.toMillis())),
        Duration.ZERO,
        estimate);
  }

  public static ScanFailure abandonedAfter(Duration pause, Duration estimate) {
    return new ScanFailure(
        "it was abandoned after %d ms to keep within maxPause".formatted(pause.toMillis()),
        pause,
        estimate);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** This failure, when an earlier attempt has stopped the application too. */
  public ScanFailure after(Duration earlier) {
    return new ScanFailure(reason(), pause.plus(earlier), neededPause);
  }

  /** How long the application was stopped in vain. */
  public Duration pause() {
    return pause;
  }

  /** The estimate, if the cause was the pause budget; else zero. */
  public Duration neededPause() {
    return neededPause;
  }
}
