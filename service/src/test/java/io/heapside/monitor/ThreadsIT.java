package io.heapside.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.monitor.apps.LockApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ThreadsIT {
  @AutoClose
  static Host host =
      Host.of(LockApp.class)
          .brief()
          .flags(
              "-Xmx96m", "-Ddb.password=hunter2", "-Ddb.url=pg://ada:hunter2@db/x", "-Dcolour=red")
          .start();

  private static JsonPath threads(Host of, String query) {
    return of.read().get("/threads?" + query).then().statusCode(200).extract().jsonPath();
  }

  private static void awaitDeadlock(Host of, String name) {
    of.send(name).await("done");
    Await.until(
        () ->
            assertThat(threads(of, "depth=0&limit=0").getList("deadlocks.threads.name.flatten()"))
                .contains(name + "-0", name + "-1"));
  }

  @Test
  void deadlocksShowWithTheirOwnersAndRunNoApplicationCode() {
    host.send("timed").await("done");
    for (String kind : List.of("monitors", "locks", "interruptible")) {
      awaitDeadlock(host, kind);
      JsonPath pair = threads(host, "match=" + kind);
      assertThat(pair.getList("threads.waitingFor.owner.name"))
          .containsExactly(kind + "-1", kind + "-0");
      assertThat(pair.getString("threads[0].waitingFor.owner.id"))
          .isEqualTo(pair.getString("threads[1].id"));
    }
    JsonPath all = threads(host, "offset=0");
    assertThat(all.getList("deadlocks.findAll { it.interruptible }.threads.name.flatten()"))
        .containsExactly("interruptible-0", "interruptible-1");
    assertThat(all.getList("threads.findAll { it.deadlocked }.name"))
        .hasSize(6)
        .doesNotContain("timed-0");
    assertThat(all.getDouble("pauseMs")).isZero();

    awaitDeadlock(host, "nosy");
    assertThat(threads(host, "match=nosy").getList("threads.state"))
        .containsExactly("BLOCKED", "BLOCKED");
    host.metrics().get("/metrics").then().statusCode(200);
    assertThat(host.send("count").await("done")).endsWith("calls=0");
  }

  @Test
  void aStackAgreesWithJcmdAndHeapsidesThreadsAreHidden() {
    host.send("hello").await("done");
    String dump = host.jcmd("Thread.print");
    JsonPath all = threads(host, "offset=0");
    List<String> main = all.getList("threads.find { it.name == 'main' }.stack");

    assertThat(main).last().asString().contains("LockApp.main(LockApp.java:");
    assertThat(dump.replaceAll("java.base@[^/]*/", ""))
        .contains("heapside-")
        .containsSubsequence(main);
    assertThat(all.getList("threads.name", String.class))
        .noneMatch(name -> name.contains("heapside"));
    assertThat(all.getDouble("threads.find { it.name == 'main' }.cpuMs")).isPositive();
    assertThat(threads(host, "match=MAIN&depth=1").getList("threads.stackTruncated"))
        .containsExactly(true);
  }

  @Test
  void theJvmIsDescribedWithItsSecretsMasked() {
    JsonPath jvm = host.read().get("/jvm").jsonPath();

    assertThat(jvm.getLong("pid")).isEqualTo(host.pid());
    assertThat(jvm.getLong("memory.heap.maxBytes")).isBetween(90L << 20, 96L << 20);
    assertThat(jvm.getString("engine.name")).isEqualTo("snapshot");
    assertThat(jvm.getList("flags"))
        .contains("-Dcolour=red", "-Ddb.password=(masked)", "-Ddb.url=(masked)");
    assertThat(host.admin().get("/jvm").asString()).contains("-Ddb.password=hunter2");
    host.metrics().get("/jvm").then().statusCode(403);
  }

  @Test
  void withNothingConfiguredOnlyARequestScans() {
    String scans = "heapside_scans_total{engine=\"snapshot\",outcome=\"succeeded\"} ";
    assertThat(host.metrics().get("/metrics").asString()).contains(scans + "0.0");
    assertThat(host.read().get("/heap/scans").jsonPath().getInt("total")).isZero();

    host.read().get("/heap/histogram?maxPause=1m").then().statusCode(200);
    assertThat(host.metrics().get("/metrics").asString()).contains(scans + "1.0");
  }

  /** Asking each executor for its children would take 900 million steps, and many seconds. */
  @Test
  @Tag("slow")
  void thirtyThousandExecutorsAreListedWithLittleWork() throws IOException {
    Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
    assumeTrue(newest.feature() >= 21);
    try (Host crowded = Host.of(LockApp.class).jdk(newest).brief().flags("-Xmx400m").start()) {
      crowded.send("executors").await("done");

      assertThat(threads(crowded, "limit=1").getInt("virtual")).isEqualTo(30_000);
      assertThat(Long.parseLong(crowded.send("cpu").await("cpuMs ").substring(6)))
          .as("processor time of the threads that serve requests")
          .isBetween(1L, 5_000L);
    }
  }

  @Test
  @Tag("slow")
  void aNamedVirtualThreadIsListedAmongAHundredThousand() throws IOException {
    Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
    assumeTrue(newest.feature() >= 21);
    try (Host crowded = Host.of(LockApp.class).jdk(newest).flags("-Xmx400m", "-Xss256k").start()) {
      awaitDeadlock(crowded, "virtual");
      crowded.send("crowd").await("done");

      JsonPath first = threads(crowded, "limit=10");
      assertThat(first.getInt("virtual")).isEqualTo(100_002);
      assertThat(first.getInt("platform")).isGreaterThan(5000);
      assertThat(first.getBoolean("truncated")).isTrue();
      Await.until(
          () ->
              assertThat(
                      threads(crowded, "match=the-named-one&state=waiting")
                          .getString("threads.stack"))
                  .contains("LockApp.park"));
      assertThat(threads(crowded, "limit=10000&depth=2").getList("threads.name"))
          .hasSize(10_000)
          .contains("the-named-one");
    }
  }
}
