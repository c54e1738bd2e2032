package io.heapside.monitor.health;

import io.heapside.monitor.jvm.Management;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Finds a JVM that does little but collect a full heap. One long collection is not enough, nor is a
 * busy collector with room to spare. It reaches its verdict even if it can allocate nothing.
 */
public final class ThrashCheck implements Supplier<Verdict> {
  private static final long SUSTAINED_NANOS = Duration.ofSeconds(8).toNanos();
  private static final double PAUSED_SHARE = 0.8;
  private static final double FULL_SHARE = 0.85;
  private static final int COLLECTIONS = 3;
  private static final Verdict THRASHING =
      Verdict.down(
          "The heap is full, and collections have taken over 80% of the time for 8 s or more.");

  /** The collectors' totals, and how full the heap is. */
  interface Gauges {
    long pausedMillis();

    long collections();

    double fullness();
  }

  private final Gauges gauges;
  private final LongSupplier nanoClock;
  private long lookedAt;
  private long pausedMillis;
  private long calmAt;
  private long collectionsWhenCalm;

  ThrashCheck(Gauges gauges, LongSupplier nanoClock) {
    this.gauges = gauges;
    this.nanoClock = nanoClock;
    lookedAt = nanoClock.getAsLong();
    calmAt = lookedAt;
    pausedMillis = gauges.pausedMillis();
    collectionsWhenCalm = gauges.collections();
  }

  public static Supplier<Verdict> ofThisJvm() {
    Verdict blind = new Verdict(true, "Not checked: this JVM lacks the module java.management.");
    return Management.isPresent() ? new ThrashCheck(new Beans(), System::nanoTime) : () -> blind;
  }

  @Override
  public Verdict get() {
    long paused = gauges.pausedMillis();
    long collections = gauges.collections();
    long now = nanoClock.getAsLong();
    boolean isBusy =
        (double) (paused - pausedMillis) * 1e6 > PAUSED_SHARE * (double) (now - lookedAt);
    lookedAt = now;
    pausedMillis = paused;
    if (!isBusy || gauges.fullness() < FULL_SHARE) {
      calmAt = now;
      collectionsWhenCalm = collections;
    }
    return now - calmAt >= SUSTAINED_NANOS && collections - collectionsWhenCalm >= COLLECTIONS
        ? THRASHING
        : Verdict.UP;
  }

  private static final class Beans implements Gauges {
    private final GarbageCollectorMXBean[] pausing;

    Beans() {
      List<GarbageCollectorMXBean> all = ManagementFactory.getGarbageCollectorMXBeans();
      pausing =
          all.stream().filter(Management::stopsApplication).toArray(GarbageCollectorMXBean[]::new);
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
      for (GarbageCollectorMXBean collector : pausing) {
        sum += collector.getCollectionCount();
      }
      return sum;
    }

    /** Of the largest pool, which is the old generation or the whole heap. */
    @Override
    public double fullness() {
      try {
        return Management.pools().stream()
            .filter(Management.Pool::isHeap)
            .max(Comparator.comparingLong(Management.Pool::max))
            .map(pool -> (double) pool.used() / (double) pool.max())
            .orElse(0.0);
      } catch (OutOfMemoryError e) {
        return 1;
      }
    }
  }
}
