package io.heapside.query;

import io.heapside.heap.ScanCost;
import org.jspecify.annotations.Nullable;

/**
 * What holds for a whole result, and how far it falls short of exact.
 *
 * @param missing instances that were needed but could not be fetched, or have since been collected
 * @param failed instances for which an expression had no answer
 * @param failure why, for one of them
 * @param byPosition see {@link WeighedInstances#isByPosition}
 */
public record Totals(
    long count,
    long bytes,
    long matched,
    long missing,
    long failed,
    @Nullable String failure,
    ScanCost cost,
    boolean byPosition) {

  public boolean isComplete() {
    return missing == 0 && failed == 0;
  }

  Totals alsoMissing(long more) {
    return new Totals(count, bytes, matched, missing + more, failed, failure, cost, byPosition);
  }

  Totals identifiedByPosition() {
    return new Totals(count, bytes, matched, missing, failed, failure, cost, true);
  }
}
