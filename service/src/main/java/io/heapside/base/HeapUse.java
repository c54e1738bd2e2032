package io.heapside.base;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;

/** How big the heap is, as far as can be told without a scan. */
public final class HeapUse {
  public static final long MIB = 1 << 20;

  private HeapUse() {}

  /** Live objects and garbage. */
  public static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /**
   * Refuses work that could fill the heap. Catching the OutOfMemoryError would not do: it may
   * strike one of the host's threads, and under -XX:+ExitOnOutOfMemoryError it ends the JVM.
   */
  public static void requireRoom(long bytes) {
    if (!hasRoom(bytes)) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "The application's heap is too full for this request, which needs about %d MiB. Ask for fewer objects, or for /heap/histogram."
              .formatted(bytes / MIB + 1));
    }
  }

  /** Whether the bytes fit, with a margin for the application and the collector. */
  public static boolean hasRoom(long bytes) {
    return hasBareRoom(bytes + Math.max(MIB, Runtime.getRuntime().maxMemory() / 100));
  }

  /** With the least margin, for what must still work when the heap is nearly full. */
  public static boolean hasBareRoom(long bytes) {
    long allowed = Runtime.getRuntime().maxMemory() - MIB - bytes;
    return used() <= allowed || survived() <= allowed;
  }

  /** A guess at the live bytes: what has survived a collection. */
  public static long survived() {
    long bytes = 0;
    List<MemoryPoolMXBean> pools = pools();
    for (MemoryPoolMXBean pool : pools) {
      // An old generation's figure after collection can be hours old, or zero.
      boolean isOld = pool.getName().contains("Old") || pool.getName().contains("Tenured");
      MemoryUsage usage = isOld ? pool.getUsage() : pool.getCollectionUsage();
      bytes += usage == null ? 0 : usage.getUsed();
    }
    return pools.isEmpty() ? used() : bytes;
  }

  /** The parts of the heap: none in a runtime image without java.management. */
  public static List<MemoryPoolMXBean> pools() {
    List<MemoryPoolMXBean> pools = new ArrayList<>();
    if (ModuleLayer.boot().findModule("java.management").isPresent()) {
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        if (pool.getType() == MemoryType.HEAP) {
          pools.add(pool);
        }
      }
    }
    return pools;
  }
}
