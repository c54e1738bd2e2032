package io.heapside.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.monitor.apps.PoolApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What monitoring shows when scans fall back or are refused, in a cgroup made of plain files. */
class ScanTroubleIT {
  private static final long GIB = 1L << 30;

  @TempDir Path cgroup;

  private void limit(long limit, long used) throws IOException {
    Files.writeString(cgroup.resolve("memory.stat"), "anon 1\ninactive_file 4096\n");
    Files.writeString(cgroup.resolve("memory.current"), used + "\n");
    Files.writeString(cgroup.resolve("memory.max"), limit + "\n");
  }

  private static double metric(Host host, String series) {
    return host.metrics()
        .get("/metrics")
        .asString()
        .lines()
        .filter(line -> line.startsWith(series + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .findFirst()
        .orElse(-1);
  }

  private static double refusals(Host host, String reason) {
    return metric(host, "heapside_scan_refusals_total{reason=\"" + reason + "\"}");
  }

  @Test
  void theContainersLimitShowsAndEachFallbackAndRefusalCountsOnce() throws IOException {
    try (Host host =
        Host.of(PoolApp.class)
            .flags(
                "-XX:ActiveProcessorCount=3", "-XX:+UseZGC", "-Xmx64m", "-XX:TieredStopAtLevel=1")
            .option("cgroupDir", cgroup)
            .start()) {
      assertThat(host.read().get("/jvm").jsonPath().getMap("container"))
          .doesNotContainKey("memoryLimitBytes");
      limit(GIB, GIB - 8192);
      JsonPath jvm = host.read().get("/jvm").jsonPath();
      assertThat(jvm.getInt("container.processors")).isEqualTo(3);
      assertThat(jvm.getLong("container.memoryLimitBytes")).isEqualTo(GIB);
      assertThat(jvm.getLong("container.memoryHeadroomBytes")).isEqualTo(8192 + 4096);
      assertThat(jvm.getString("engine.reason"))
          .as("under ZGC")
          .contains("snapshot engine cannot serve");

      Files.writeString(cgroup.resolve("memory.max"), "max\n");
      host.read().get("/heap/histogram?maxPause=0ms").then().statusCode(422);
      assertThat(refusals(host, "max_pause")).isEqualTo(1);
      host.read().get("/heap/histogram?maxPause=1m&engine=snapshot").then().statusCode(503);
      assertThat(refusals(host, "unavailable")).isEqualTo(1);
      assertThat(metric(host, "heapside_scan_fallbacks_total")).isZero();
      host.read().get("/heap/histogram?maxPause=1m").then().statusCode(200);

      assertThat(metric(host, "heapside_scan_fallbacks_total")).isEqualTo(1);
      assertThat(metric(host, "heapside_scans_total{engine=\"jvmti\",outcome=\"succeeded\"}"))
          .isEqualTo(1);
      assertThat(refusals(host, "max_pause") + refusals(host, "unavailable")).isEqualTo(2);
    }
  }

  @Test
  void aRefusalForTheDutyCounts() {
    try (Host host =
        Host.of(PoolApp.class)
            .brief()
            .option("scanDuty", "0.01%")
            .option("scanBurst", "1ms")
            .start()) {
      host.read().get("/heap/histogram?maxPause=1m&engine=jvmti").then().statusCode(200);
      assertThat(refusals(host, "scan_duty")).isZero();
      host.read().get("/heap/histogram?maxPause=1m").then().statusCode(429);
      assertThat(refusals(host, "scan_duty")).isEqualTo(1);
    }
  }

  @Test
  void whileScansAreRefusedAWatchIsStaleAndReadsTheInstancesThatItKnows() throws IOException {
    String config =
        """
        watches:
          - {name: open, class: PoolApp.Pool, value: open, aggregate: sum}
          - name: not_yaml
            value: open ? 1: 0
        classes: [PoolApp.Pool]
        """;
    try (Host host =
        Host.of(PoolApp.class)
            .brief()
            .option("config", Configs.of(config))
            .option("cgroupDir", cgroup)
            .option("engine", "snapshot")
            .option("maxPause", "1m")
            .option("watchInterval", "100ms")
            .start()) {
      String stale = "heapside_watch_status{state=\"stale\",watch=\"open\"}";
      Await.until(() -> assertThat(metric(host, "watch_open")).isEqualTo(3));
      assertThat(host.err().toString()).contains("watch #2 failed: invalid YAML on line 4");

      limit(GIB, GIB);
      Await.until(() -> assertThat(metric(host, stale)).isEqualTo(1));
      host.send("add").send("open false").await("done open");
      assertThat(metric(host, "watch_open")).isEqualTo(2);
      assertThat(host.metrics().get("/watches").jsonPath().getString("watches[0].detail"))
          .contains("The last scan was refused", "memory");
      assertThat(host.metrics().get("/metrics").asString())
          .doesNotContain("heapside_class_live_objects{");

      Files.writeString(cgroup.resolve("memory.max"), "max\n");
      Await.until(() -> assertThat(metric(host, "watch_open")).isEqualTo(3));
      assertThat(metric(host, stale)).isNegative();
    }
  }
}
