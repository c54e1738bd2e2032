package io.heapside.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.monitor.apps.ThrashApp;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * One JVM for each collector, side by side, since each step takes longer than the check's window.
 */
@Tag("slow")
class ThrashingIT {
  private static final Duration LONGER_THAN_THE_WINDOW = Duration.ofSeconds(11);
  private static final Map<String, String> SPARE_KILOBYTES =
      Map.of("Serial", "512", "Parallel", "512", "G1", "2048", "Shenandoah", "4096", "Z", "6144");

  private final Map<String, Host> hosts = new LinkedHashMap<>();

  @AfterEach
  void stop() {
    hosts.values().forEach(Host::close);
  }

  private void turnTo(String mode) {
    hosts.values().forEach(host -> host.send(mode));
    hosts.values().forEach(host -> host.await("now " + mode));
  }

  private void assertStatus(String collector, String probe, int status) {
    assertThat(hosts.get(collector).anonymous().get(probe).statusCode())
        .as("%s under %s", probe, collector)
        .isEqualTo(status);
  }

  private void assertAllStayUp() {
    long end = System.nanoTime() + LONGER_THAN_THE_WINDOW.toNanos();
    do {
      LockSupport.parkNanos(1_000_000_000);
      hosts.keySet().forEach(collector -> assertStatus(collector, "/health/live", 200));
    } while (System.nanoTime() < end);
  }

  @Test
  void onlyAFullHeapThatHoldsTheApplicationUpIsDownAndItRecovers() {
    SPARE_KILOBYTES.forEach(
        (collector, spare) ->
            hosts.put(
                collector,
                Host.of(ThrashApp.class)
                    .flags("-Xmx96m", "-XX:+Use" + collector + "GC", "-XX:TieredStopAtLevel=1")
                    .arguments(spare)
                    .launch()));
    hosts.keySet().forEach(collector -> assertStatus(collector, "/health/live", 200));

    turnTo("r");
    assertAllStayUp();
    turnTo("c");
    assertAllStayUp();

    turnTo("t");
    for (String collector : hosts.keySet()) {
      Await.until(() -> assertStatus(collector, "/health/live", 503));
      Await.until(() -> assertStatus(collector, "/health/ready", 503));
    }
    // A request with a token passes from the native thread to Jetty.
    Await.until(
        () ->
            assertThat(hosts.get("Z").metrics().get("/health/live").asString())
                .contains("The heap is full"));

    turnTo("i");
    for (String collector : hosts.keySet()) {
      Await.until(() -> assertStatus(collector, "/health/live", 200));
      hosts.get(collector).read().get("/jvm").then().statusCode(200);
    }
  }
}
