package io.heapside.heap;

import io.heapside.config.EngineChoice;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * What a caller allows a scan.
 *
 * @param maxAge zero for an answer that is as fresh as the request
 * @param callerLeft asked now and then, on the caller's thread, while it waits
 */
public record ScanOptions(
    EngineChoice engine, Duration maxPause, Duration maxAge, BooleanSupplier callerLeft) {

  /** The same, for a request that has waited since: a scan may be older by that much. */
  public ScanOptions waited(long nanos) {
    return new ScanOptions(engine, maxPause, maxAge.plusNanos(nanos), callerLeft);
  }

  /** Whether an earlier scan will do. */
  public boolean accepts(ScanCost cost) {
    return cost.age().compareTo(maxAge) <= 0
        && (engine == EngineChoice.AUTO || engine.name().equalsIgnoreCase(cost.engine()));
  }
}
