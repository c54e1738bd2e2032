package io.heapside.monitor.health;

import io.heapside.base.HeapUse;
import io.heapside.jni.AllocationStalls;
import io.heapside.jni.NativeLibrary;
import io.heapside.monitor.jvm.Management;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Comparator;
import java.util.List;

/** This JVM's collector. All that it uses is found beforehand, since a full heap loads no class. */
final class CollectorGauges implements ThrashCheck.Gauges {
  private static final long ZGC_PAGE_BYTES = 2 * HeapUse.MIB;

  private final GarbageCollectorMXBean[] pausing;
  private final GarbageCollectorMXBean[] concurrent;
  private final MemoryPoolMXBean oldGeneration;
  private final boolean isZgc;
  private final boolean seesThreads = NativeLibrary.isLoaded();
  private final long maxBytes = Runtime.getRuntime().maxMemory();

  CollectorGauges() {
    List<GarbageCollectorMXBean> all = ManagementFactory.getGarbageCollectorMXBeans();
    pausing =
        all.stream().filter(Management::stopsApplication).toArray(GarbageCollectorMXBean[]::new);
    concurrent =
        all.stream()
            .filter(collector -> !Management.stopsApplication(collector))
            .toArray(GarbageCollectorMXBean[]::new);
    oldGeneration =
        HeapUse.pools().stream()
            .max(
                Comparator.comparing(
                        (MemoryPoolMXBean pool) -> pool.getName().matches(".*(Old|Tenured).*"))
                    .thenComparingLong(pool -> pool.getUsage().getMax()))
            .orElseThrow();
    isZgc = all.stream().anyMatch(collector -> collector.getName().startsWith("ZGC"));
    if (seesThreads) {
      AllocationStalls.load();
    }
  }

  @Override
  public boolean isConcurrent() {
    return concurrent.length > 0;
  }

  @Override
  public long pausedMillis() {
    long sum = 0;
    for (GarbageCollectorMXBean collector : pausing) {
      sum += collector.getCollectionTime();
    }
    return sum;
  }

  @Override
  public long collections() {
    long sum = 0;
    for (GarbageCollectorMXBean collector : isConcurrent() ? concurrent : pausing) {
      sum += collector.getCollectionCount();
    }
    return sum;
  }

  @Override
  public double heapInUse() {
    return (double) HeapUse.used() / (double) maxBytes;
  }

  @Override
  public double oldGenerationInUse() {
    try {
      MemoryUsage usage = oldGeneration.getUsage();
      return (double) usage.getUsed() / (double) usage.getMax();
    } catch (OutOfMemoryError e) {
      return 1;
    }
  }

  /** Each cycle of ZGC retires the pages in use, so with no free one every allocation waits. */
  @Override
  public boolean isStalling() {
    return (isZgc && maxBytes - HeapUse.used() < ZGC_PAGE_BYTES)
        || (seesThreads && AllocationStalls.areHoldingUp());
  }
}
