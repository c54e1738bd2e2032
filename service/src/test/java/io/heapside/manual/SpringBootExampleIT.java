package io.heapside.manual;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Arrival;
import io.heapside.harness.Example;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.monitor.Await;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class SpringBootExampleIT {
  private static final String PASSWORD = "not-for-a-read-token";

  @ParameterizedTest
  @EnumSource
  void thePoolIsAsFullAsActuatorSays(Arrival arrival, @TempDir Path directory) throws IOException {
    Transcript example = Transcript.of("examples.md").section("Spring Boot");
    Path config = Files.writeString(directory.resolve("heapside.yaml"), example.blocks("yaml"));
    HostBuilder builder =
        Host.java("-jar", Example.SPRING_BOOT.file("target/reports.jar").toString())
            .arguments("--server.port=0")
            .flags("-XX:TieredStopAtLevel=1")
            .option("maxPause", "60s")
            .option("config", config)
            .option("watchInterval", "2s");
    try (Host host = arrival.launch(builder)) {
      String url =
          host.await("Tomcat started on port")
              .replaceFirst(".* on port (\\d+).*", "http://127.0.0.1:$1");
      HttpClient http = HttpClient.newHttpClient();
      HttpRequest report = HttpRequest.newBuilder(URI.create(url + "/report")).build();
      List<CompletableFuture<HttpResponse<String>>> reports =
          Stream.generate(() -> http.sendAsync(report, HttpResponse.BodyHandlers.ofString()))
              .limit(6)
              .toList();
      Await.until(() -> assertThat(actuator(url)).containsExactly(4, 4, 2));

      arrival.enter(host, builder);
      Await.until(() -> assertThat(host.metrics().get("/metrics").asString()).contains("\nwatch_"));
      List<List<String>> printed = example.run(host);
      if (arrival == Arrival.AGENT) {
        assertThePasswordIsMaskedInEveryHolder(host);
      }
      arrival.leave(host);

      Map<String, Object> pool = JsonPath.from(String.join("", printed.get(0))).getMap("");
      assertThat(pool.values().stream().skip(1)).containsExactlyElementsOf(actuator(url));
      assertThat(printed.get(2))
          .map(line -> line.replaceFirst(" *(\\d+) .*\\((\\w+)\\.java.*", "$1 $2"))
          .containsExactly("2 ConcurrentBag", "4 Reports");
      assertThat(printed.get(3)).containsExactly("watch_pool_waiters{pool=\"reports\"} 2.0");
      given().post(url + "/printer").then().statusCode(200);
      assertThat(reports)
          .map(reply -> reply.orTimeout(1, TimeUnit.MINUTES).join().body())
          .containsOnly("5050");
    }
  }

  /** The pool's limit, the connections in use, and the threads that wait. */
  private static List<Integer> actuator(String url) {
    return Stream.of("max", "active", "pending")
        .map(
            name ->
                given()
                    .get(url + "/actuator/metrics/hikaricp.connections." + name)
                    .then()
                    .statusCode(200)
                    .extract()
                    .<Number>path("measurements[0].value")
                    .intValue())
        .toList();
  }

  private static void assertThePasswordIsMaskedInEveryHolder(Host host) {
    String id =
        host.admin()
            .queryParams("class", "java.lang.String", "where", "this == '" + PASSWORD + "'")
            .get("/heap/instances")
            .path("instances[0].id");
    List<String> holders = host.admin().get("/objects/{id}/referrers", id).path("referrers.class");
    assertThat(holders).anyMatch(name -> name.contains("OriginTrackedValue"));
    for (String holder : holders) {
      String listing =
          host.read()
              .queryParams("class", holder, "limit", 10_000, "depth", 2)
              .get("/heap/instances")
              .then()
              .statusCode(200)
              .extract()
              .asString();
      assertThat(listing.contains(PASSWORD)).as("the password among %s", holder).isFalse();
    }
  }
}
