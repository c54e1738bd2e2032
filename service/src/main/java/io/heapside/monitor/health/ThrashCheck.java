package io.heapside.monitor.health;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Finds a JVM that does little but collect a full heap. One long collection is not enough, nor is a
 * busy collector with room to spare. It reaches its verdict even if it can allocate nothing.
 */
final class ThrashCheck implements Supplier<Verdict> {
  private static final long WINDOW_NANOS = Duration.ofSeconds(9).toNanos();

  /** The most that one look weighs, so that no single collection fills the window. */
  private static final long HEAVIEST_NANOS = WINDOW_NANOS / 3;

  private static final long STARVED_NANOS = Duration.ofSeconds(5).toNanos();
  private static final Duration CALM_REST = Duration.ofSeconds(1);
  private static final Duration ALERT_REST = Duration.ofMillis(200);
  private static final int LOOKS = 64;
  private static final double HELD_UP_SHARE = 0.8;
  private static final double BUSY_SHARE = 0.25;
  private static final double FILLING_SHARE = 0.75;
  private static final double FULL_SHARE = 0.85;
  private static final double BRIMMING_SHARE = 0.95;
  private static final int COLLECTIONS = 3;
  private static final Verdict THRASHING =
      Verdict.down(
          "The heap is full, and the collector has held the application up for over 80% of the last 9 s.");

  /** What the collector has done so far, and how things stand now. Shares are of one. */
  interface Gauges {
    /** Whether it makes threads wait for memory in place of pausing them all. */
    boolean isConcurrent();

    long pausedMillis();

    long collections();

    double heapInUse();

    /** It allocates a little, which in a full heap brings on a collection. */
    double oldGenerationInUse();

    boolean isStalling();
  }

  private final Gauges gauges;
  private final LongSupplier nanoClock;

  // A ring of the looks since the heap last had room.
  private final long[] weights = new long[LOOKS];
  private final double[] heldUpShares = new double[LOOKS];
  private long looks;

  private long lookedAt;
  private long pausedMillis;
  private long collectionsWhenRoomy;
  private long starvedUntil;
  private boolean isAlert;

  ThrashCheck(Gauges gauges, LongSupplier nanoClock) {
    this.gauges = gauges;
    this.nanoClock = nanoClock;
    lookedAt = nanoClock.getAsLong();
    starvedUntil = lookedAt;
    pausedMillis = gauges.pausedMillis();
    collectionsWhenRoomy = gauges.collections();
  }

  /** Whether Java code, Heapside's included, may have to wait long for a little memory. */
  boolean isStarved() {
    return starvedUntil - lookedAt > 0;
  }

  boolean isFilling() {
    return gauges.heapInUse() > FILLING_SHARE;
  }

  /** Until the next look. Stalls are sampled, so they take more looks than pauses do. */
  Duration rest() {
    return isAlert ? ALERT_REST : CALM_REST;
  }

  @Override
  public Verdict get() {
    long paused = gauges.pausedMillis();
    long collected = gauges.collections();
    long now = nanoClock.getAsLong();
    long elapsed = Math.max(1, now - lookedAt);
    double heldUp = Math.min(1, (double) (paused - pausedMillis) * 1e6 / (double) elapsed);
    boolean hasRoom;
    boolean isBrimming;
    if (gauges.isConcurrent()) {
      double inUse = gauges.heapInUse();
      hasRoom = inUse < FULL_SHARE;
      isAlert = !hasRoom && collected > collectionsWhenRoomy;
      isBrimming = isAlert && inUse > BRIMMING_SHARE;
    } else {
      boolean isBusy = heldUp > BUSY_SHARE;
      hasRoom = isBusy && gauges.oldGenerationInUse() < FULL_SHARE;
      isAlert = isBusy && !hasRoom;
      isBrimming = !isBusy && gauges.heapInUse() > BRIMMING_SHARE;
    }
    // Pauses understate it for G1 too, whose marking takes the processors of a small container.
    if (isAlert && heldUp <= HELD_UP_SHARE && gauges.isStalling()) {
      heldUp = 1;
    }
    lookedAt = now;
    pausedMillis = paused;
    if (hasRoom) {
      looks = 0;
      collectionsWhenRoomy = collected;
      return Verdict.UP;
    }
    if (isBrimming || heldUp > BUSY_SHARE) {
      starvedUntil = now + STARVED_NANOS;
    }
    int slot = (int) (looks++ % LOOKS);
    weights[slot] = Math.min(elapsed, HEAVIEST_NANOS);
    heldUpShares[slot] = heldUp;
    return collected - collectionsWhenRoomy >= COLLECTIONS && isHeldUpThroughWindow()
        ? THRASHING
        : Verdict.UP;
  }

  private boolean isHeldUpThroughWindow() {
    long left = WINDOW_NANOS;
    double heldUpNanos = 0;
    for (long look = looks - 1; look >= Math.max(0, looks - LOOKS) && left > 0; look--) {
      int slot = (int) (look % LOOKS);
      long weight = Math.min(left, weights[slot]);
      heldUpNanos += (double) weight * heldUpShares[slot];
      left -= weight;
    }
    return heldUpNanos > HELD_UP_SHARE * (double) WINDOW_NANOS;
  }
}
