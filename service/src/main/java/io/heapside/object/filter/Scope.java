package io.heapside.object.filter;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The object under evaluation, and what may still be spent on it. One scope serves object after
 * object, since garbage for each of millions would bring on the application's next collection.
 */
final class Scope {
  /** Prices are set so that a step takes some tens of nanoseconds, and keeps at most 8 bytes. */
  static final int STEPS = 1_000_000;

  private static final int SCANNED_CHARACTERS_PER_STEP = 16;
  private static final int COPIED_CHARACTERS_PER_STEP = 2;

  final Instant now = Instant.now();

  ValueReader reader;
  Value root;

  /** The class of a listed object, which a listing shows even if the object is masked. */
  @Nullable Class<?> listedClass;

  /** The first thing that went wrong. It matters only if the result stays unknown. */
  @Nullable Fault fault;

  boolean isOutOfReads;

  private long stepsLeft;

  Scope(ValueReader reader) {
    this.reader = reader;
    root = reader.bare(null);
  }

  void enter(Object object) {
    root = object instanceof Value value ? value : reader.bare(object);
    listedClass = object instanceof Value ? null : object.getClass();
    fault = null;
    isOutOfReads = false;
    stepsLeft = STEPS;
  }

  /** So that an idle evaluator keeps nothing alive. */
  void leave() {
    listedClass = null;
    root = reader.bare(null);
  }

  /** Notes the fault, and returns the unknown that stands in for a result. */
  Object failed(Fault cause) {
    fault = fault == null ? cause : fault;
    return Operands.UNKNOWN;
  }

  void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw Fault.tooCostly();
    }
  }

  void spendOnScan(long characters) {
    spend(characters / SCANNED_CHARACTERS_PER_STEP);
  }

  void spendOnCopy(long characters) {
    spend(characters / COPIED_CHARACTERS_PER_STEP);
  }
}
