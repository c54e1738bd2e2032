package io.heapside.heap;

import io.heapside.config.EngineChoice;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** What all scans since the start have cost, and how many requests got none. */
public final class ScanTotals {
  /** Why a request got no scan. */
  public enum Refusal {
    MAX_PAUSE,
    SCAN_DUTY,
    UNAVAILABLE
  }

  /** The sums for one engine. */
  public record Work(long succeeded, long failed, Duration pause, Duration duration) {
    static final Work NONE = new Work(0, 0, Duration.ZERO, Duration.ZERO);

    Work plus(ScanLog.Ended scan) {
      int failures = scan.failure() == null ? 0 : 1;
      return new Work(
          succeeded + 1 - failures,
          failed + failures,
          pause.plus(scan.pause()),
          duration.plus(scan.duration()));
    }
  }

  private final Map<String, Work> work =
      new TreeMap<>(
          Map.of(EngineChoice.SNAPSHOT.word(), Work.NONE, EngineChoice.JVMTI.word(), Work.NONE));
  private final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);
  private long fallbacks;

  public synchronized Map<String, Work> byEngine() {
    return new TreeMap<>(work);
  }

  public synchronized long refusals(Refusal reason) {
    return refusals.getOrDefault(reason, 0L);
  }

  /** How many requests the second engine has answered after the first could not. */
  public synchronized long fallbacks() {
    return fallbacks;
  }

  synchronized void ended(ScanLog.Ended scan) {
    work.put(scan.engine(), work.getOrDefault(scan.engine(), Work.NONE).plus(scan));
  }

  synchronized void refused(Refusal reason) {
    refusals.merge(reason, 1L, Long::sum);
  }

  synchronized void fellBack() {
    fallbacks++;
  }
}
