package io.heapside.monitor.health;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** One health check. The checker's thread runs it, and any thread reads its last result. */
public final class Check {
  public static final long STALE_NANOS = Duration.ofSeconds(60).toNanos();

  /** After the whole JVM has stood still, a probe can wake before the checker does. */
  private static final long GRACE_NANOS = Duration.ofSeconds(5).toNanos();

  private static final Verdict STALE =
      Verdict.down(
          "This check has had no result for over a minute. The heap may be full, or the JVM starved.");

  private static final Verdict BROKEN = new Verdict(true, "Not checked: the check itself failed.");

  private final String name;
  private final Supplier<Verdict> test;
  private final LongSupplier nanoClock;
  private Verdict last;
  private long checkedAt;
  private boolean isUpWhenBroken;
  private boolean isOverdue;
  private long foundOverdueAt;

  /**
   * @param first stands until the test has run
   */
  public Check(String name, Verdict first, Supplier<Verdict> test, LongSupplier nanoClock) {
    this.name = name;
    this.test = test;
    this.nanoClock = nanoClock;
    last = first;
    checkedAt = nanoClock.getAsLong();
  }

  /** For a check whose DOWN restarts the application, which a fault of Heapside's must not do. */
  Check upWhenBroken() {
    isUpWhenBroken = true;
    return this;
  }

  public String name() {
    return name;
  }

  /** If the test throws, the last result stands and ages. */
  void run() {
    record(test.get());
  }

  /** The test has thrown, and not for want of memory. */
  void broke() {
    if (isUpWhenBroken) {
      record(BROKEN);
    }
  }

  private synchronized void record(Verdict verdict) {
    last = verdict;
    checkedAt = nanoClock.getAsLong();
    isOverdue = false;
  }

  public synchronized Duration age() {
    return Duration.ofNanos(nanoClock.getAsLong() - checkedAt);
  }

  /** It allocates nothing. */
  public synchronized Verdict verdict() {
    long now = nanoClock.getAsLong();
    if (!last.isUp() || now - checkedAt <= STALE_NANOS) {
      return last;
    }
    if (!isOverdue) {
      isOverdue = true;
      foundOverdueAt = now;
    }
    return now - foundOverdueAt < GRACE_NANOS ? last : STALE;
  }
}
