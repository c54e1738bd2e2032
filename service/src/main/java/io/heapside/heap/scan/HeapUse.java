package io.heapside.heap.scan;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** How big the heap is, as far as can be told without a scan. */
public final class HeapUse {
  public static final long MIB = 1 << 20;

  private HeapUse() {}

  /** Live objects and garbage. */
  public static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** A guess at the live bytes: what has survived a collection. */
  public static long survived() {
    long bytes = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP) {
        // An old generation's figure after collection can be hours old, or zero.
        boolean isOld = pool.getName().contains("Old") || pool.getName().contains("Tenured");
        MemoryUsage usage = isOld ? pool.getUsage() : pool.getCollectionUsage();
        bytes += usage == null ? 0 : usage.getUsed();
      }
    }
    return bytes;
  }
}
