package io.heapside.object.filter;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One evaluation: its object, and what it may still spend. */
final class Scope {
  /** Prices are set so that a step takes some tens of nanoseconds, and keeps at most 8 bytes. */
  static final int STEPS = 1_000_000;

  private static final int SCANNED_CHARACTERS_PER_STEP = 16;
  private static final int COPIED_CHARACTERS_PER_STEP = 2;

  final ValueReader reader;
  final Value root;
  final Instant now;

  /** The first thing that went wrong. It matters only if the result stays unknown. */
  @Nullable Fault fault;

  private long stepsLeft = STEPS;

  Scope(ValueReader reader, Value root, Instant now) {
    this.reader = reader;
    this.root = root;
    this.now = now;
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
