package io.heapside.monitor.health;

import io.heapside.monitor.jvm.Management;
import io.heapside.monitor.threads.DeadlockSearch;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * The checks behind the two probes. The user's run on a thread of their own, so that a slow one can
 * take the JVM out of service but never get it restarted. So does the check of the collector, which
 * must not wait behind one that needs memory.
 */
public final class Health implements AutoCloseable {
  /** Hears after each look at the collector whether Java is short of heap. It must need none. */
  public interface Relay {
    void starved(boolean isLive, boolean isReady);

    /** A heap that is filling still has some room. */
    void notStarved(boolean isHeapFilling);
  }

  private static final Verdict BLIND =
      new Verdict(true, "Not checked: this JVM lacks the module java.management.");
  private static final Duration CALM_REST = Duration.ofSeconds(3);
  private static final Duration SHORT_REST = Duration.ofSeconds(1);

  private final List<Check> live;
  private final List<Check> ready;
  private final List<Relay> relays = new CopyOnWriteArrayList<>();
  private final Checker collector;
  private final Checker liveness;
  private final Checker readiness;

  public Health(List<Check> usersChecks) {
    DeadlockCheck deadlocks = new DeadlockCheck(new DeadlockSearch(), System::nanoTime);
    Check deadlock = new Check("deadlock", Verdict.UP, deadlocks, System::nanoTime).upWhenBroken();
    Check gc;
    if (Management.isPresent()) {
      ThrashCheck thrash = new ThrashCheck(new CollectorGauges(), System::nanoTime);
      gc = new Check("gc", Verdict.UP, thrash, System::nanoTime).upWhenBroken();
      collector = new Checker("gc", List.of(gc), thrash::rest, () -> relay(thrash));
    } else {
      gc = new Check("gc", BLIND, () -> BLIND, System::nanoTime);
      collector = new Checker("gc", List.of(gc), () -> CALM_REST, () -> {});
    }
    live = List.of(gc, deadlock);
    ready = Stream.concat(live.stream(), usersChecks.stream()).toList();
    liveness =
        new Checker(
            "liveness",
            List.of(deadlock),
            () -> deadlocks.isConfirming() ? SHORT_REST : CALM_REST,
            () -> {});
    readiness = new Checker("readiness", usersChecks, () -> SHORT_REST, () -> {});
  }

  public void relayTo(Relay relay) {
    relays.add(relay);
  }

  // By index, since an iterator would need memory.
  private void relay(ThrashCheck thrash) {
    for (int i = 0; i < relays.size(); i++) {
      if (thrash.isStarved()) {
        relays.get(i).starved(areUp(live), areUp(ready));
      } else {
        relays.get(i).notStarved(thrash.isFilling());
      }
    }
  }

  private static boolean areUp(List<Check> checks) {
    boolean areUp = true;
    for (int i = 0; i < checks.size(); i++) {
      areUp &= checks.get(i).verdict().isUp();
    }
    return areUp;
  }

  public void start() {
    collector.start();
    liveness.start();
    readiness.start();
  }

  public List<Check> live() {
    return live;
  }

  /** Those of liveness, and the user's. */
  public List<Check> ready() {
    return ready;
  }

  @Override
  public void close() {
    collector.close();
    liveness.close();
    readiness.close();
  }
}
