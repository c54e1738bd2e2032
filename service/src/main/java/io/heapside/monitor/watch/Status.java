package io.heapside.monitor.watch;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far the numbers of a watch, a condition or a class can be trusted.
 *
 * @param detail the cause and the remedy, with no value from the heap
 */
public record Status(State state, @Nullable String detail) {
  static final Status OK = new Status(State.OK, null);

  /** From the best to the worst. */
  public enum State {
    OK,
    /** The last series stands for all that were too many. */
    CAPPED,
    /** The last scan was refused, so newer instances are not known. */
    STALE,
    /** Some instances are not held, or have no value. */
    INCOMPLETE,
    /** Its class is not loaded, or not scanned yet. */
    PENDING,
    FAILED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Status failed(@Nullable String detail) {
    return new Status(State.FAILED, detail);
  }

  Status orWorse(Status other) {
    return other.state.compareTo(state) > 0 ? other : this;
  }

  /** Whether every instance that the last successful scan found has had its say. */
  boolean coversAll() {
    return state.compareTo(State.STALE) <= 0;
  }
}
