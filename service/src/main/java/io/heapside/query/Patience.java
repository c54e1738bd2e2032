package io.heapside.query;

import io.heapside.base.Problem;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** How long a request's expressions may run, counted from its creation. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

  private final Thread requestThread = Thread.currentThread();
  private final long start = System.nanoTime();
  private final Duration limit;
  private final BooleanSupplier callerLeft;
  private long lastLook = start;

  /** Whether the caller has left is asked only on the thread that creates this. */
  public Patience(BooleanSupplier callerLeft) {
    this(LIMIT, callerLeft);
  }

  Patience(Duration limit, BooleanSupplier callerLeft) {
    this.limit = limit;
    this.callerLeft = callerLeft;
  }

  /** Throws a Problem if the time is up or the caller has left. For any thread. */
  public void check() {
    long now = System.nanoTime();
    if (now - start > limit.toNanos()) {
      throw new Problem(
          Problem.Kind.TIMED_OUT,
          "The expressions ran for more than "
              + limit.toSeconds()
              + " s. Put the cheapest test first in an &&, or name a narrower class.");
    }
    if (requestThread.equals(Thread.currentThread()) && now - lastLook > BETWEEN_LOOKS.toNanos()) {
      lastLook = now;
      if (callerLeft.getAsBoolean()) {
        throw new Problem(Problem.Kind.UNAVAILABLE, "The caller has left.");
      }
    }
  }
}
