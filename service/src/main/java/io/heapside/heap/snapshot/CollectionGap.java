package io.heapside.heap.snapshot;

import io.heapside.base.HeapUse;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Times a fork so that the child lives between two young collections. One that runs beside the
 * child must copy every page that it writes to, which can double its pause.
 */
final class CollectionGap {
  private static final long MAX_WAIT_NANOS = Duration.ofSeconds(2).toNanos();
  private static final long POLL_NANOS = Duration.ofMillis(1).toNanos();

  private final long start = System.nanoTime();
  private @Nullable MemoryPoolMXBean eden;
  private long usedAtStart;

  /** Begins to watch eden. The longer it has watched, the sooner {@link #await} can tell. */
  CollectionGap() {
    for (MemoryPoolMXBean pool : HeapUse.pools()) {
      if (pool.getName().contains("Eden")) {
        eden = pool;
        usedAtStart = pool.getUsage().getUsed();
      }
    }
  }

  /** Waits for the next young collection if it is due within the child's life. */
  void await(Duration childLife) {
    // G1 counts a region as used all at once.
    long step = Runtime.getRuntime().maxMemory() / 1024;
    for (long last = usedAtStart; eden != null; LockSupport.parkNanos(POLL_NANOS)) {
      MemoryUsage now = eden.getUsage();
      long used = now.getUsed();
      Filling filling =
          new Filling(
              now.getCommitted(), used, used - usedAtStart, step, System.nanoTime() - start);
      if (used < last || !filling.isWorthWaitingFor(childLife.toNanos())) {
        return;
      }
      last = used;
    }
  }

  /** Eden, in bytes, after watching it grow for some nanoseconds. Its use is known to one step. */
  record Filling(long capacity, long used, long grown, long step, long nanos) {
    boolean isWorthWaitingFor(long life) {
      double fastest = (double) (grown + step) / nanos;
      double slowest = (double) (grown - step) / nanos;
      long patience = Math.min(life, MAX_WAIT_NANOS);
      boolean isIdle = grown <= step && nanos > patience / 10;
      boolean isFarOff = capacity - used > fastest * patience;
      boolean gapsAreTooShort = capacity < slowest * life / 2;
      return nanos < 3 * patience / 2 && !isIdle && !isFarOff && !gapsAreTooShort;
    }
  }
}
