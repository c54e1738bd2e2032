package io.heapside.bench.app;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A thread that wakes every 0.5 ms and remembers the longest gap. */
final class StallMeter {
  private static final long PERIOD_NANOS = 500_000;

  private final AtomicLong longest = new AtomicLong();
  private volatile long lastWake = System.nanoTime();

  void run() {
    while (true) {
      LockSupport.parkNanos(PERIOD_NANOS);
      long now = System.nanoTime();
      longest.accumulateAndGet(now - lastWake, Math::max);
      lastWake = now;
    }
  }

  /** The longest gap since the last call. Waits for a wake-up, so an open gap is not missed. */
  double takeMillis() {
    long asked = System.nanoTime();
    while (lastWake - asked < 0) {
      LockSupport.parkNanos(PERIOD_NANOS);
    }
    return longest.getAndSet(0) / 1e6;
  }
}
