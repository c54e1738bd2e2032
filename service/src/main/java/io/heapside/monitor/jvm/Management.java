package io.heapside.monitor.jvm;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The JVM's own figures, from the direct getters of java.management: its MBean server would start
 * java.util.logging. A host without that module has no pools and no collectors.
 */
public final class Management {
  /**
   * A memory pool, in bytes.
   *
   * @param max negative if there is none
   * @param usedAfterGc negative if no collector reports it
   */
  public record Pool(
      String name, boolean isHeap, long used, long committed, long max, long usedAfterGc) {}

  /**
   * A collector's work since the start.
   *
   * @param stopsApplication false for the concurrent cycles of ZGC and Shenandoah
   */
  public record Collector(String name, boolean stopsApplication, long count, Duration time) {}

  private Management() {}

  public static boolean isPresent() {
    return ModuleLayer.boot().findModule("java.management").isPresent();
  }

  public static List<Pool> pools() {
    List<Pool> pools = new ArrayList<>();
    if (isPresent()) {
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        MemoryUsage now = pool.getUsage();
        MemoryUsage afterGc = pool.getCollectionUsage();
        if (now != null) {
          pools.add(
              new Pool(
                  pool.getName(),
                  pool.getType() == MemoryType.HEAP,
                  now.getUsed(),
                  now.getCommitted(),
                  now.getMax(),
                  afterGc == null ? -1 : afterGc.getUsed()));
        }
      }
    }
    return pools;
  }

  public static List<Collector> collectors() {
    List<Collector> collectors = new ArrayList<>();
    if (isPresent()) {
      for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
        collectors.add(
            new Collector(
                bean.getName(),
                stopsApplication(bean),
                bean.getCollectionCount(),
                Duration.ofMillis(bean.getCollectionTime())));
      }
    }
    return collectors;
  }

  public static boolean stopsApplication(GarbageCollectorMXBean collector) {
    return !collector.getName().endsWith("Cycles");
  }

  static String[] arguments() {
    return isPresent()
        ? ManagementFactory.getRuntimeMXBean().getInputArguments().toArray(String[]::new)
        : new String[0];
  }

  public static Optional<Duration> uptime() {
    return isPresent()
        ? Optional.of(Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime()))
        : Optional.empty();
  }
}
