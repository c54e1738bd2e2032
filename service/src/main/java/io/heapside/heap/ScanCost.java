package io.heapside.heap;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an answer cost the application, and how old it is.
 *
 * @param reason why the snapshot engine was not used, if it was the first choice
 * @param pause every stop of the application for this answer, failed attempts included
 * @param startedAt by {@link System#nanoTime}
 * @param uncertain how many of all the objects that the scan counted may be dead, or have a class
 *     that was unloaded before it could be named
 */
public record ScanCost(
    String engine,
    @Nullable String reason,
    Duration pause,
    Duration duration,
    long startedAt,
    long uncertain) {

  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  ScanCost because(String fallbackReason) {
    return new ScanCost(engine, fallbackReason, pause, duration, startedAt, uncertain);
  }

  public ScanCost plus(Duration morePause, Duration moreDuration) {
    return new ScanCost(
        engine, reason, pause.plus(morePause), duration.plus(moreDuration), startedAt, uncertain);
  }
}
