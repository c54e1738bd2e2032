package io.heapside.object.call;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How well an argument fits a type.
 *
 * @param value makes the value, which may run application code: an enum's static initializer, or
 *     the {@code hashCode} of a set's element
 * @param fault for a misfit, completes "The value ..." and does not quote it
 */
record Fit(Level level, Supplier<@Nullable Object> value, String fault) {
  /** Best first. The first two are javac's strict and loose invocation. */
  enum Level {
    STRICT,
    BOXED,
    CONVERTED,
    /** Converted to a float, where a double would have kept more digits. */
    ROUNDED,
    NONE;

    Level worse(Level other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  static Fit of(Level level, Supplier<@Nullable Object> value) {
    return new Fit(level, value, "");
  }

  static Fit none(String fault) {
    return new Fit(
        Level.NONE,
        () -> {
          throw new IllegalArgumentException("The value " + fault);
        },
        fault);
  }

  boolean fits() {
    return level != Level.NONE;
  }

  Fit atBest(Level best) {
    return new Fit(level.worse(best), value, fault);
  }
}
