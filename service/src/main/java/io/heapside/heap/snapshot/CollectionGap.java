package io.heapside.heap.snapshot;

import io.heapside.base.HeapUse;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Times a fork so that the child lives between two young collections. One that runs beside the
 * child must copy every page that it writes to, which can double its pause.
 */
final class CollectionGap {
  private static final long MAX_WAIT_NANOS = Duration.ofSeconds(2).toNanos();
  private static final long POLL_NANOS = Duration.ofMillis(1).toNanos();

  private CollectionGap() {}

  /** Waits for the next young collection if it is due within the child's life. */
  static void await(Duration childLife) {
    for (MemoryPoolMXBean pool : HeapUse.pools()) {
      if (pool.getName().contains("Eden")) {
        await(pool, childLife.toNanos());
      }
    }
  }

  private static void await(MemoryPoolMXBean eden, long life) {
    long start = System.nanoTime();
    MemoryUsage first = eden.getUsage();
    // G1 counts a region as used all at once.
    long step = Runtime.getRuntime().maxMemory() / 1024;
    for (long used = first.getUsed(), last = used; used >= last; ) {
      Filling filling =
          new Filling(
              first.getCommitted(), used, used - first.getUsed(), step, System.nanoTime() - start);
      if (!filling.isWorthWaitingFor(life)) {
        return;
      }
      LockSupport.parkNanos(POLL_NANOS);
      last = used;
      used = eden.getUsage().getUsed();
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
