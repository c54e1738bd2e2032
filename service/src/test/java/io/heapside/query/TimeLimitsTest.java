package io.heapside.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapside.heap.Instances;
import io.heapside.heap.ScanCost;
import io.heapside.object.model.ObjectModel;
import io.heapside.object.model.SecretNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TimeLimitsTest {
  private final ScanCost cost = new ScanCost("snapshot", null, Duration.ZERO, Duration.ZERO, 0, 0);
  private final Question question =
      new Question(List.of(), true, true, null, null, false, 1, false);

  private record Repeated(long count, long bytes, ScanCost cost) implements Instances {
    @Override
    public long forEach(Consumer<Object> visitor) {
      LongStream.range(0, count).forEach(visitor::accept);
      return 0;
    }

    @Override
    public void close() {}
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aQueryDoesNotWaitForHelpersThatAnotherKeepsBusy() {
    ObjectModel model = new ObjectModel(new SecretNames(null, null), object -> false);
    Sieve sieve =
        new Sieve(
            question, model, (match, key, at) -> {}, neverRun -> {}, new Patience(() -> false));

    assertThat(sieve.run(new Repeated(20_000, 0, cost)).matched()).isEqualTo(20_000);
  }

  @Test
  @Timeout(60)
  void anUnusedCursorExpires() {
    Totals totals = new Totals(2, 0, 2, 0, 0, null, cost, false);
    try (Cursors cursors = new Cursors(Duration.ofMillis(10))) {
      String cursor =
          cursors.open(question, totals, List.of("a", "b"), null, false, Map.of()).nextCursor();

      assertThatThrownBy(
              () -> {
                while (true) {
                  Thread.sleep(100);
                  cursors.find(cursor, false);
                }
              })
          .hasMessageContaining("has been unused");
    }
  }

  @Test
  void expressionsStopWhenTheTimeIsUpOrTheCallerHasLeft() throws InterruptedException {
    Patience spent = new Patience(Duration.ofMillis(1), () -> false);
    Patience deserted = new Patience(() -> true);
    Patience ample = new Patience(() -> false);
    Thread.sleep(150);

    assertThatThrownBy(spent::check).hasMessageContaining("ran for more than");
    assertThatThrownBy(deserted::check).hasMessageContaining("caller has left");
    ample.check();
  }
}
