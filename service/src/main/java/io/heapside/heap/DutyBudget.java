package io.heapside.heap;

import io.heapside.base.Problem;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Keeps scans to a share of wall time, after a burst that suits a person at a terminal. */
final class DutyBudget {
  private final double share;
  private final long burstNanos;
  private final LongSupplier nanoClock;
  private double balance;
  private long updatedAt;

  DutyBudget(double share, Duration burst, LongSupplier nanoClock) {
    this.share = share;
    this.burstNanos = burst.toNanos();
    this.nanoClock = nanoClock;
    balance = (double) burstNanos;
    updatedAt = nanoClock.getAsLong();
  }

  void check() {
    checkAbove(0);
  }

  /** For work on an earlier scan's result, which may run up to one burst into debt. */
  void checkOverdraft() {
    checkAbove((double) -burstNanos);
  }

  private synchronized void checkAbove(double least) {
    charge(Duration.ZERO);
    if (balance < least) {
      long seconds = (long) Math.ceil((least - balance) / share / 1e9);
      throw new Problem(
              Problem.Kind.TOO_MANY_REQUESTS,
              ("Scans have used up their share of time (the option scanDuty). Retry in %d s, or"
                      + " pass maxAge to accept an earlier result.")
                  .formatted(seconds))
          .with(Problem.RETRY_AFTER_SECONDS, seconds);
    }
  }

  synchronized void charge(Duration scanning) {
    long now = nanoClock.getAsLong();
    double earned = share * (double) (now - updatedAt);
    balance = Math.min((double) burstNanos, balance + earned - (double) scanning.toNanos());
    updatedAt = now;
  }
}
