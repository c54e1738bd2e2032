package io.heapside.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.monitor.apps.LockApp;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class LivenessIT {
  private static void awaitDown(Host host, String detail) {
    Await.until(
        () ->
            assertThat(
                    host.metrics().get("/health/live").then().statusCode(503).extract().asString())
                .contains(detail));
    host.anonymous().get("/health/ready").then().statusCode(503);
  }

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void onlyCyclesThatCannotEndCountAsDeadlocked(Jdk jdk) {
    try (Host host = Host.of(LockApp.class).jdk(jdk).brief().start()) {
      host.send("timed").send("interruptible").await("done interruptible");
      Await.until(
          () ->
              assertThat(host.metrics().get("/health/live").asString()).contains("may yet go on"));
      host.anonymous().get("/health/live").then().statusCode(200);

      host.send("monitors").send("locks").send(jdk.feature() >= 21 ? "virtual" : "locks");
      awaitDown(host, "\"6 threads are deadlocked");
    }
  }
}
