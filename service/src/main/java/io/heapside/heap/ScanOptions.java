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

  /** Whether an earlier scan will do. */
  boolean accepts(ScanCost cost) {
    return cost.age().compareTo(maxAge) <= 0
        && (engine == EngineChoice.AUTO || engine.name().equalsIgnoreCase(cost.engine()));
  }
}
