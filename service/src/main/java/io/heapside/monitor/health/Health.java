package io.heapside.monitor.health;

import io.heapside.monitor.threads.DeadlockSearch;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The checks behind the two probes. The user's run on a thread of their own, so that a slow one can
 * take the JVM out of service but never get it restarted.
 */
public final class Health implements AutoCloseable {
  private static final Duration CALM_REST = Duration.ofSeconds(3);
  private static final Duration SHORT_REST = Duration.ofSeconds(1);

  private final List<Check> live;
  private final List<Check> ready;
  private final Checker liveness;
  private final Checker readiness;

  public Health(List<Check> usersChecks) {
    DeadlockCheck deadlocks = new DeadlockCheck(new DeadlockSearch(), System::nanoTime);
    live =
        List.of(
            new Check("gc", Verdict.UP, ThrashCheck.ofThisJvm(), System::nanoTime).upWhenBroken(),
            new Check("deadlock", Verdict.UP, deadlocks, System::nanoTime).upWhenBroken());
    ready = Stream.concat(live.stream(), usersChecks.stream()).toList();
    liveness =
        new Checker("liveness", live, () -> deadlocks.isConfirming() ? SHORT_REST : CALM_REST);
    readiness = new Checker("readiness", usersChecks, () -> SHORT_REST);
  }

  public void start() {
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
    liveness.close();
    readiness.close();
  }
}
