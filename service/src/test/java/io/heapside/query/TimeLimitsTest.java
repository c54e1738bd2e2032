package io.heapside.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapside.heap.ScanCost;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TimeLimitsTest {
  @Test
  @Timeout(60)
  void anUnusedCursorExpires() {
    ScanCost cost = new ScanCost("snapshot", null, Duration.ZERO, Duration.ZERO, 0, 0);
    Question question = new Question(List.of(), true, true, null, null, false, 1, false);
    Totals totals = new Totals(2, 0, 2, 0, 0, null, cost);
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
