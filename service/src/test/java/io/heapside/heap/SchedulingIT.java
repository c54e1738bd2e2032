package io.heapside.heap;

import static io.heapside.heap.ChainHost.COUNT;
import static io.heapside.heap.ChainHost.await;
import static io.heapside.heap.ChainHost.signal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.notNullValue;

import io.heapside.harness.Host;
import io.heapside.harness.IdleApp;
import io.heapside.heap.apps.ChainApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SchedulingIT {
  @AutoClose static ChainHost chain = ChainHost.start(ChainHost.builder());

  @Test
  void thirtyPollersShareScansWhileHealthAnswers() throws Exception {
    int before = scans();
    var running = chain.catchChild(COUNT);
    List<Socket> deaf = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      deaf.add(send("/heap/instances?class=Object&limit=10000"));
      send("/heap/histogram").close();
    }
    var pollers = IntStream.range(0, 10).mapToObj(i -> chain.getLater(COUNT)).toList();
    chain.host().anonymous().get("/health/live").then().statusCode(200);
    assertThat(chain.get("/heap/scans").getString("running.engine")).isEqualTo("snapshot");
    signal(running.pid(), "CONT");
    for (var poller : pollers) {
      poller.get().then().body("count", equalTo(ChainApp.LINKS));
    }
    chain.host().anonymous().get("/health/live").then().statusCode(200);
    assertThat(scans() - before).isLessThan(15);
    assertThat(chain.get("/heap/scans").getList("recent.requests", Integer.class))
        .anyMatch(requests -> requests >= 10);
    for (Socket socket : deaf) {
      socket.close();
    }
  }

  @Test
  void aScanThatNobodyWaitsForIsCancelled() throws Exception {
    var caught = chain.catchChild(() -> send(COUNT));
    caught.request().close();
    await("the scan's end", () -> chain.get("/heap/scans").get("running") == null);
    assertThat(chain.get("/heap/scans").getString("recent[0].failure")).contains("nobody waited");
    assertThat(chain.children()).isEmpty();
  }

  @Test
  void aNameCoversALoaderThatDefinesItWhileTheRequestWaits() throws Exception {
    chain.host().send("load plugin").await("done");
    var running = chain.catchChild(COUNT);
    var waiting = chain.getLater("/heap/instances?class=Holders$Plugin");
    Thread.sleep(300);
    chain.host().send("load plugin").await("done");
    signal(running.pid(), "CONT");
    waiting.get().then().body("count", equalTo(2));
  }

  @Test
  void maxAgeReusesAResultAndItsAbsenceDoesNot() {
    for (String path : List.of("/heap/histogram?limit=1", "/heap/instances?class=Thread&limit=3")) {
      JsonPath first = chain.get(path);
      int before = scans();
      JsonPath reused = chain.get(path + "&maxAge=10m");
      assertThat(scans()).isEqualTo(before);
      assertThat(reused.getFloat("scan.ageMs")).isGreaterThan(first.getFloat("scan.ageMs"));
      assertThat(reused.getList("instances.id")).isEqualTo(first.getList("instances.id"));
      chain.get(path);
      assertThat(scans()).isGreaterThan(before);
    }
  }

  @Test
  void aPauseOverBudgetIsRefusedWithItsEstimateAndWithoutAScan() {
    int before = scans();
    chain
        .host()
        .read()
        .get(COUNT + "&maxPause=1ms")
        .then()
        .statusCode(422)
        .body("detail", matchesPattern(".*about \\d+ ms.*pass maxPause=\\d+ms.*"))
        .body("estimatedPauseMs", notNullValue());
    assertThat(scans()).isEqualTo(before);
  }

  /** Nothing has survived a collection yet, so the estimate is far too low for this heap. */
  @Test
  @Tag("slow")
  void aWalkThatOutlastsItsEstimateIsAbandoned() {
    try (ChainHost fresh = ChainHost.start(ChainHost.builder())) {
      String walk = COUNT + "&engine=jvmti&maxPause=";
      int estimate = fresh.host().read().get(walk + "1ms").path("estimatedPauseMs");
      fresh
          .host()
          .read()
          .get(walk + (estimate + 15) + "ms")
          .then()
          .statusCode(422)
          .body("detail", containsString("abandoned"))
          .body("estimatedPauseMs", greaterThan(estimate + 15));
      assertThat(fresh.get(walk + "60s").getInt("count")).isEqualTo(ChainApp.LINKS);
    }
  }

  @Test
  void pastTheDutyOnlyEarlierResultsAreServed() {
    try (Host host =
        Host.of(IdleApp.class)
            .option("scanDuty", "0.001%")
            .option("scanBurst", "1ms")
            .option("maxPause", "60s")
            .start()) {
      host.read().get("/heap/histogram").then().statusCode(200);
      host.read()
          .get("/heap/histogram")
          .then()
          .statusCode(429)
          .header("Retry-After", Integer::parseInt, greaterThan(0))
          .body("detail", containsString("maxAge"));
      host.read().get("/heap/histogram?maxAge=1h").then().statusCode(200);
    }
  }

  private static int scans() {
    return chain.get("/heap/scans").getInt("total");
  }

  private static Socket send(String path) {
    try {
      URI url = URI.create(chain.host().url());
      Socket socket = new Socket(url.getHost(), url.getPort());
      socket
          .getOutputStream()
          .write(
              "GET %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"
                  .formatted(path, Host.READ_TOKEN)
                  .getBytes(StandardCharsets.UTF_8));
      return socket;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
