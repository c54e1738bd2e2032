package io.heapside.monitor.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.monitor.threads.Deadlock;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ChecksTest {
  private long nanos;
  private long pausedMillis;
  private long collections;
  private double fullness;
  private boolean isConcurrent;
  private boolean isStalling;
  private long moves;

  private final ThrashCheck thrash =
      new ThrashCheck(
          new ThrashCheck.Gauges() {
            @Override
            public long pausedMillis() {
              return pausedMillis;
            }

            @Override
            public long collections() {
              return collections;
            }

            @Override
            public double heapInUse() {
              return fullness;
            }

            @Override
            public double oldGenerationInUse() {
              return fullness;
            }

            @Override
            public boolean isConcurrent() {
              return isConcurrent;
            }

            @Override
            public boolean isStalling() {
              return isStalling;
            }
          },
          () -> nanos);

  private boolean isUpAfter(int seconds, Supplier<Verdict> check) {
    nanos += seconds * 1_000_000_000L;
    return check.get().isUp();
  }

  private boolean isUpAfterCollecting(int seconds, double share, int count, double full) {
    pausedMillis += (long) (seconds * 1000 * share);
    collections += count;
    fullness = full;
    return isUpAfter(seconds, thrash);
  }

  private DeadlockCheck checkOfCycle(boolean interruptible) {
    List<Thread> threads = List.of(new Thread(), new Thread());
    return new DeadlockCheck(
        () -> List.of(new Deadlock(threads, interruptible, List.of(moves))), () -> nanos);
  }

  @Test
  void aBrokenLivenessCheckStaysUpAndABrokenReadinessCheckDoesNot() {
    long[] clock = {0};
    Check live = new Check("live", Verdict.UP, () -> Verdict.UP, () -> clock[0]).upWhenBroken();
    Check ready = new Check("ready", Verdict.UP, () -> Verdict.UP, () -> clock[0]);
    for (int minute = 0; minute < 3; minute++) {
      clock[0] += 61_000_000_000L;
      for (Check check : new Check[] {live, ready}) {
        check.broke();
        check.verdict();
      }
    }
    assertThat(live.verdict().isUp()).isTrue();
    assertThat(ready.verdict().isUp()).isFalse();
  }

  @Test
  void thrashingIsDownOnlyWhileItIsSustained() {
    assertThat(isUpAfterCollecting(3, 0.95, 9, 0.97)).isTrue();
    assertThat(isUpAfterCollecting(3, 0.95, 9, 0.97)).isTrue();
    assertThat(isUpAfterCollecting(3, 0.95, 9, 0.97)).isFalse();
    assertThat(isUpAfterCollecting(3, 0.2, 9, 0.97)).isTrue();
  }

  @Test
  void neitherOneLongCollectionNorAFullHeapNorABusyCollectorIsThrashing() {
    assertThat(isUpAfterCollecting(30, 0.99, 1, 0.97)).isTrue();
    assertThat(isUpAfterCollecting(30, 0.3, 99, 0.97)).isTrue();
    assertThat(isUpAfterCollecting(30, 0.99, 99, 0.5)).isTrue();
  }

  @Test
  void aShortLullDoesNotHideThrashing() {
    for (double share : new double[] {1, 1, 1, 1, 0.3, 1, 1}) {
      assertThat(isUpAfterCollecting(1, share, 5, 0.97)).isTrue();
    }
    assertThat(isUpAfterCollecting(2, 1, 5, 0.97)).isFalse();
  }

  @Test
  void stallsCountOnlyOnceThreeCyclesHaveLeftTheHeapFull() {
    isConcurrent = true;
    isStalling = true;
    for (int second = 0; second < 60; second++) {
      assertThat(isUpAfterCollecting(1, 0, second % 30 == 0 ? 1 : 0, 0.99)).isTrue();
    }
    assertThat(isUpAfterCollecting(1, 0, 1, 0.99)).isFalse();
    assertThat(isUpAfterCollecting(1, 0, 1, 0.6)).isTrue();
    isStalling = false;
    for (int second = 0; second < 60; second++) {
      assertThat(isUpAfterCollecting(1, 0.05, 9, 0.99)).as("full, with no stall").isTrue();
    }
  }

  @Test
  void aCycleIsADeadlockOnceItHasStoodStill() {
    DeadlockCheck check = checkOfCycle(false);
    for (moves = 0; moves < 10; moves++) {
      assertThat(isUpAfter(1, check)).isTrue();
    }
    assertThat(List.of(isUpAfter(1, check), isUpAfter(1, check), isUpAfter(1, check)))
        .containsExactly(true, true, false);
  }

  @Test
  void anInterruptibleCycleGetsFiveMinutes() {
    DeadlockCheck check = checkOfCycle(true);
    for (int i = 0; i < 100; i++) {
      assertThat(isUpAfter(3, check)).isTrue();
    }
    assertThat(isUpAfter(3, check)).isFalse();
  }

  @Test
  void aResultGoesStaleUnlessTheCheckerCatchesUp() {
    Check check = new Check("any", Verdict.UP, () -> Verdict.UP, () -> nanos);

    assertThat(isUpAfter(600, check::verdict)).as("just after the JVM stood still").isTrue();
    assertThat(isUpAfter(6, check::verdict)).isFalse();
    assertThat(check.verdict().detail()).contains("no result");
    check.run();
    assertThat(isUpAfter(59, check::verdict)).isTrue();
  }
}
