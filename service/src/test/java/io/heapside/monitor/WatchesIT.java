package io.heapside.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.monitor.apps.PoolApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchesIT {
  private static final String CONFIG =
      """
      watches:
        - {name: typo, class: PoolApp.Absent, value: sise}
        - {name: syntax, class: PoolApp.Pool, value: "busy = 1"}
        - {name: key, class: PoolApp.Pool, value: busy, were: open}
        - {name: queueLength, class: PoolApp.Pool, value: busy}
        - {name: secret, class: PoolApp.Pool, value: busy, labels: {p: password}, publicLabels: true}
        - {name: text, class: PoolApp.Pool, value: name}
        - {name: field, static: PoolApp.SERVD}
        - {name: typo, class: PoolApp.Pool, value: busy}
        - {name: tagged, class: PoolApp.Pool, value: busy, where: !open busy > 1}
        - name: queue_length
          class: java.util.concurrent.ThreadPoolExecutor
          where: maximumPoolSize == 77
          value: size(workQueue)
        - {name: by_name, class: PoolApp.Pool, value: busy, labels: {pool: name}}
        - {name: public, class: PoolApp.Pool, value: busy, labels: {pool: name}, publicLabels: true, where: busy == 4}
        - {name: by_tier, class: PoolApp.Pool, value: busy, labels: {tier: tier}, aggregate: max}
        - {name: capped, class: PoolApp.Pool, value: busy, labels: {busy: busy}, maxSeries: 1}
        - {name: pools, class: PoolApp.Pool, aggregate: count}
        - {name: none, class: PoolApp.Absent, value: size, aggregate: sum}
        - {name: served, static: PoolApp.SERVED}
        - {name: partly, class: PoolApp.Pool, value: mixed + 1, aggregate: sum}
        - {name: crumbs, class: PoolApp.Crumb, aggregate: count}
        - {name: unloaded, class: com.nowhere.Thing, aggregate: count}
        - {name: also_by_name, class: PoolApp.Pool, value: busy, labels: {pool: name}}
      checks:
        - {name: pools open, class: PoolApp.Pool, condition: open}
        - {name: optional, class: PoolApp.Absent, condition: size > 0, ifNone: up}
      classes: [PoolApp.Crumb, com.nowhere.Thing]
      """;

  @AutoClose
  static Host host =
      Host.of(PoolApp.class)
          .brief()
          .flags("-Xlog:class+init:file=classes.log")
          .option("config", Configs.of(CONFIG))
          .option("probePort", 0)
          .option("watchInterval", "500ms")
          .start();

  @BeforeAll
  static void awaitTheFirstScan() {
    host.send("hello").await("done");
    Await.until(() -> assertThat(scrape()).contains("watch_pools 3.0"));
    Await.until(() -> assertThat(scrape()).contains("watch_served 42.0"));
  }

  private static List<String> scrape() {
    return host.metrics().get("/metrics").asString().lines().toList();
  }

  private static JsonPath watch(String name) {
    return host.read()
        .get("/watches")
        .jsonPath()
        .setRootPath("watches.find { it.name == '" + name + "' }");
  }

  @Test
  void eachExecutorGetsASeriesThatNamesIt() {
    JsonPath queue = watch("queue_length");
    String id = queue.getString("series[0].labels.object");

    assertThat(queue.getList("series.value")).containsExactly(5f);
    assertThat(scrape()).contains("watch_queue_length{object=\"" + id + "\"} 5.0");
    assertThat(host.read().get("/objects/" + id).asString()).contains("ThreadPoolExecutor");
  }

  @Test
  void aggregatesStaticsAndClassesHaveTheirTrueValues() {
    host.send("served 43").await("done");

    assertThat(scrape())
        .contains(
            "watch_by_tier{tier=\"GOLD\"} 4.0",
            "watch_by_tier{tier=\"FREE\"} 10.0",
            "watch_none 0.0",
            "watch_served 43.0",
            "heapside_class_live_objects{class=\"PoolApp.Crumb\"} 10001.0",
            "heapside_class_live_bytes{class=\"PoolApp.Crumb\"} 160016.0",
            "heapside_class_status{class=\"com.nowhere.Thing\",state=\"pending\"} 1.0");
  }

  @Test
  void seriesPastTheCapAreJoinedSoThatTheSumStaysRight() {
    JsonPath capped = watch("capped");

    assertThat(capped.getString("state")).isEqualTo("capped");
    assertThat(capped.getList("series.labels.busy")).hasSize(2).endsWith("(other)");
    assertThat(capped.getDouble("series.value.sum()")).isEqualTo(17);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "typo|2|failed|no field 'sise'",
        "syntax|3|failed|not a CEL expression",
        "key|4|failed|'were' is unknown",
        "#4|5|failed|lower-case words",
        "secret|6|failed|masked",
        "text|7|failed|needs a number",
        "field|8|failed|SERVED",
        "#8|9|failed|is taken",
        "tagged|10|failed|Put it in quotes",
        "partly|22|incomplete|For 1 of 3 objects",
        "crumbs|23|incomplete|10001 instances",
        "unloaded|24|pending|is loaded"
      })
  void aWatchWithNoRightAnswerSaysWhereAndWhyAndHasNoSeries(
      String name, int line, String state, String cause) {
    JsonPath watch = watch(name);

    assertThat(watch.getString("origin")).endsWith("line " + line);
    assertThat(watch.getString("detail")).contains(cause);
    assertThat(scrape())
        .contains("heapside_watch_status{state=\"%s\",watch=\"%s\"} 1.0".formatted(state, name))
        .noneMatch(sample -> sample.matches("watch_" + name + "\\b.*"));
    if (state.equals("failed")) {
      Await.until(
          () ->
              assertThat(host.err().lines())
                  .anyMatch(l -> l.contains(cause) && l.contains("line " + line)));
    }
  }

  @Test
  void theMetricsTokenSeesPseudonymsInPlaceOfText() {
    assertThat(scrape())
        .filteredOn(s -> s.startsWith("watch_by_name"))
        .hasSize(3)
        .allMatch(s -> s.matches(".*pool=\"#\\w{12}\".*"));
    assertThat(scrape())
        .as("the same in each watch")
        .containsAll(
            scrape().stream()
                .filter(s -> s.startsWith("watch_by_name"))
                .map(s -> s.replace("watch_", "watch_also_"))
                .toList());
    assertThat(host.metrics().get("/watches").asString()).doesNotContain("orders", "hunter2");
    assertThat(host.read().get("/metrics").asString())
        .contains("watch_by_name{pool=\"orders\"} 3.0");
    assertThat(host.admin().get("/metrics").asString()).doesNotContain("hunter2");
  }

  @Test
  void textFromTheHeapCannotForgeASeries() {
    assertThat(scrape())
        .contains("watch_public{pool=\"a\\\"} 1\\nforged{b=\\\"\\\\\"} 4.0")
        .noneMatch(sample -> sample.startsWith("forged"));
  }

  @Test
  void aNewInstanceIsFoundAndNotKeptAlive() {
    host.send("add").await("done");
    Await.until(() -> assertThat(scrape()).contains("watch_pools 4.0"));
    host.send("drop").await("done");
    Await.until(() -> assertThat(host.send("gc").await("collected")).endsWith("true"));
    Await.until(() -> assertThat(scrape()).contains("watch_pools 3.0"));
  }

  @Test
  void readinessFollowsItsConditionAndTellsAStrangerNothingMore() {
    // Until its first look, a check is DOWN for another reason.
    Await.until(() -> host.anonymous().get("/health/ready").then().statusCode(200));
    host.send("open false").await("done");
    Await.until(() -> host.anonymous().get("/health/ready").then().statusCode(503));

    assertThat(host.anonymous().get("/health/ready").jsonPath().getMap(""))
        .isEqualTo(Map.of("status", "DOWN"));
    assertThat(host.metrics().get("/health/ready").asString()).contains("false for 1 of 3 objects");
    host.anonymous().get("/health/live").then().statusCode(200);
    host.send("open true").await("done");
    Await.until(() -> host.anonymous().get("/health/ready").then().statusCode(200));
  }

  @Test
  void theProbePortServesProbesAndNumbersAlone() {
    String probes = "http://" + Configs.probeAddress(host);

    host.anonymous().baseUri(probes).get("/health/live").then().statusCode(200);
    host.anonymous().baseUri(probes).get("/metrics").then().statusCode(401);
    assertThat(host.admin().baseUri(probes).get("/metrics").asString())
        .contains("watch_by_name")
        .doesNotContain("orders");
    for (String path :
        List.of("/heap/histogram", "/threads", "/jvm", "/watches", "/openapi.yaml")) {
      host.admin().baseUri(probes).get(path).then().statusCode(404);
    }
  }

  @Test
  void noneOfItStartsTheHostsLoggingOrMBeanServer() throws IOException {
    host.read().get("/jvm").then().statusCode(200);
    host.read().get("/threads").then().statusCode(200);

    assertThat(Files.readString(host.directory().resolve("classes.log")).lines())
        .anyMatch(line -> line.matches(".*Initializing '.*/PrometheusTextFormatWriter'.*"))
        .noneMatch(
            line ->
                line.matches(
                    ".*Initializing '.*/(LogManager|MBeanServerFactory|PrometheusProperties)'.*"));
  }

  @Test
  void aRefusedScanAndEveryDoubtfulCheckShowAsSuch() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String config =
        """
        watches: [{name: pools, class: PoolApp.Pool, aggregate: count}]
        checks:
          - {name: refused, class: PoolApp.Pool, condition: open, ifNone: up}
          - {name: unmatched, static: PoolApp.SERVED, where: this < 0, condition: "true"}
          - {name: mistaken, static: PoolApp.SERVED, condition: this.startsWith('a')}
          - {name: broken, class: PoolApp.Pool}
        """;
    try (Host strict =
        Host.of(PoolApp.class)
            .brief()
            .option("config", Configs.of(config))
            .option("maxPause", "0")
            .option("appPort", port)
            .start()) {
      Await.until(
          () ->
              assertThat(
                      strict
                          .read()
                          .get("/health/ready")
                          .jsonPath()
                          .getList("checks.findAll { it.status == 'DOWN' }.detail")
                          .toString())
                  .contains(
                      "was refused",
                      "No object matches",
                      "cannot be evaluated",
                      "'condition' is missing",
                      "Cannot connect"));
      assertThat(strict.metrics().get("/metrics").asString())
          .contains("heapside_watch_status{state=\"failed\",watch=\"pools\"}")
          .containsPattern("heapside_scan_refusals_total.reason=\"max_pause\". [1-9]")
          .doesNotContain("watch_pools");

      strict.send("listen " + port).await("done");
      Await.until(
          () ->
              assertThat(strict.metrics().get("/metrics").asString())
                  .contains("{check=\"appPort\"} 1.0"));
    }
  }
}
