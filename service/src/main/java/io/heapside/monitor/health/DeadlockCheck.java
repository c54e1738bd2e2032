package io.heapside.monitor.health;

import io.heapside.monitor.threads.Deadlock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Calls a cycle of waits a deadlock only once it has stood unchanged for some time. */
public final class DeadlockCheck implements Supplier<Verdict> {
  private static final Duration CONFIRMATION = Duration.ofSeconds(2);
  private static final int CONFIRMING_LOOKS = 3;

  /** A watchdog or a cancelled task may yet interrupt such a wait. */
  private static final Duration INTERRUPTIBLE_CONFIRMATION = Duration.ofMinutes(5);

  private record Sighting(long firstAt, int looks) {}

  private final Supplier<List<Deadlock>> search;
  private final LongSupplier nanoClock;
  private Map<List<Long>, Sighting> sightings = Map.of();
  private boolean isConfirming;

  public DeadlockCheck(Supplier<List<Deadlock>> search, LongSupplier nanoClock) {
    this.search = search;
    this.nanoClock = nanoClock;
  }

  /** Whether another look soon could settle a suspicion. */
  public boolean isConfirming() {
    return isConfirming;
  }

  @Override
  public Verdict get() {
    List<Deadlock> cycles = search.get();
    long now = nanoClock.getAsLong();
    Map<List<Long>, Sighting> seen = new HashMap<>();
    int deadlocked = 0;
    isConfirming = false;
    for (Deadlock cycle : cycles) {
      Sighting before = sightings.getOrDefault(cycle.fingerprint(), new Sighting(now, 0));
      Sighting sighting = new Sighting(before.firstAt(), before.looks() + 1);
      seen.put(cycle.fingerprint(), sighting);
      Duration needed = cycle.isInterruptible() ? INTERRUPTIBLE_CONFIRMATION : CONFIRMATION;
      if (sighting.looks() >= CONFIRMING_LOOKS && now - sighting.firstAt() >= needed.toNanos()) {
        deadlocked += cycle.threads().size();
      } else {
        isConfirming |= !cycle.isInterruptible();
      }
    }
    sightings = seen;
    if (deadlocked > 0) {
      return Verdict.down(deadlocked + " threads are deadlocked. GET /threads shows them.");
    }
    return cycles.isEmpty()
        ? Verdict.UP
        : new Verdict(true, "Some threads wait for each other, but may yet go on. See /threads.");
  }
}
