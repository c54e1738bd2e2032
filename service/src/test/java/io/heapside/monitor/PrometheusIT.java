package io.heapside.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapside.harness.Host;
import io.heapside.monitor.apps.CartApp;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in docker/, with a real Prometheus for which a minute passes in 200 ms. */
@Tag("slow")
class PrometheusIT {
  private static final Path DOCKER = Path.of("../docker");
  private static final Path CONFIG =
      Configs.of(
          "{watches: [{name: carts, static: CartApp.CARTS, value: size(this)}], classes: [CartApp.Cart]}");

  @AutoClose static Host leaking = shop("leaking");
  @AutoClose static Host steady = shop("steady");
  @AutoClose static Host batches = shop("batches");
  @TempDir static Path directory;
  static Process prometheus;
  static String address;

  private static Host shop(String habit) {
    return Host.of(CartApp.class)
        .brief()
        .arguments(habit)
        .option("config", CONFIG)
        .option("probePort", 0)
        .option("watchInterval", "300ms")
        .launch();
  }

  @BeforeAll
  static void startPrometheus() throws IOException {
    String targets =
        Stream.of(leaking, steady, batches)
            .map(Configs::probeAddress)
            .collect(Collectors.joining("\", \""));
    String config =
        Files.readString(DOCKER.resolve("prometheus/prometheus.yml"))
            .replace("15s", "500ms")
            .replace(
                "/run/secrets/heapside-metrics", leaking.directory().resolve("metrics").toString())
            .replace("app:7421", targets);
    assertThat(config).contains("[\"" + targets + "\"]");
    Files.writeString(directory.resolve("prometheus.yml"), config);
    Files.writeString(
        directory.resolve("alerts.yml"),
        Pattern.compile("\\b(\\d+)m\\b")
            .matcher(Files.readString(DOCKER.resolve("prometheus/alerts.yml")))
            .replaceAll(minutes -> 200 * Integer.parseInt(minutes.group(1)) + "ms"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    prometheus =
        new ProcessBuilder(
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + address)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    Await.until(() -> assertThat(directory.resolve("log")).content().contains("Server is ready"));
    Await.until(() -> assertThat(instancesOf("heapside_class_live_objects")).hasSize(3));
  }

  @AfterAll
  static void stopPrometheus() throws InterruptedException {
    if (prometheus != null) {
      prometheus.destroyForcibly().waitFor();
    }
  }

  private static List<String> instancesOf(String query) {
    JsonPath reply =
        RestAssured.given()
            .queryParam("query", query)
            .get("http://" + address + "/api/v1/query")
            .jsonPath();
    assertThat(reply.getString("status")).as(query).isEqualTo("success");
    return reply.getList("data.result.metric.instance", String.class).stream().distinct().toList();
  }

  private static void assertAccepted(ProcessBuilder promtool) throws Exception {
    Process process = promtool.redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
  }

  @Test
  void promtoolAcceptsTheMetricsTheRulesAndTheConfig() throws Exception {
    Path scrape =
        Files.writeString(
            directory.resolve("scrape"), leaking.metrics().get("/metrics").asString());

    assertAccepted(
        new ProcessBuilder("promtool", "check", "metrics").redirectInput(scrape.toFile()));
    assertAccepted(
        new ProcessBuilder("promtool", "check", "rules", DOCKER + "/prometheus/alerts.yml"));
    assertAccepted(
        new ProcessBuilder("promtool", "check", "config", directory + "/prometheus.yml"));
  }

  @Test
  void theOtherAlertsFireForTheirCausesAlone() throws Exception {
    assertAccepted(
        new ProcessBuilder("promtool", "test", "rules", "src/test/resources/alerts-test.yml"));
  }

  @Test
  void everyDashboardQueryHasDataForEveryJvm() throws IOException {
    List<String> queries =
        new ObjectMapper()
            .readTree(DOCKER.resolve("grafana/heapside.json").toFile())
            .findValuesAsText("expr");

    assertThat(queries).hasSizeGreaterThan(10);
    for (String query : queries) {
      String filled =
          query
              .replace("$instance", ".+")
              .replace("$watch", "watch_carts")
              .replace("$__rate_interval", "1m");
      Await.until(() -> assertThat(instancesOf(filled)).as(filled).hasSize(3));
    }
  }

  @Test
  void theLeakAlertFiresForTheLeakingJvmAlone() {
    String fired = "count_over_time(ALERTS{alertname='HeapsideClassLeak',alertstate='firing'}[1h])";
    Await.until(() -> assertThat(instancesOf(fired + " > 6")).isNotEmpty());

    assertThat(instancesOf(fired)).containsExactly(Configs.probeAddress(leaking));
  }
}
