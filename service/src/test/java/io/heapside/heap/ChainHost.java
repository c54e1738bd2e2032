package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.NativeFixture;
import io.heapside.heap.apps.ChainApp;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A running {@link ChainApp}, and ways to get hold of its snapshots' children. */
record ChainHost(Host host) implements AutoCloseable {
  static final String COUNT = "/heap/instances?class=ChainApp$Link&limit=0";

  /** A request whose child has been stopped before it finished. */
  record Caught<T>(long pid, T request) {}

  static HostBuilder builder() {
    return Host.of(ChainApp.class)
        .flags("-XX:+UseSerialGC", "-Xmn600m", "-Xmx700m")
        .option("maxPause", "60s")
        .arguments(NativeFixture.library("hazards").toString());
  }

  static ChainHost start(HostBuilder builder) {
    Host host = builder.start();
    host.await("ready");
    return new ChainHost(host);
  }

  JsonPath get(String path) {
    return host.read().get(path).then().log().ifError().statusCode(200).extract().jsonPath();
  }

  void assertCountsBy(String engine) {
    JsonPath reply = get(COUNT);
    assertThat(reply.getInt("count")).isEqualTo(ChainApp.LINKS);
    assertThat(reply.getString("scan.engine")).isEqualTo(engine);
  }

  CompletableFuture<Response> getLater(String path) {
    return CompletableFuture.supplyAsync(
        () -> host.read().get(path), work -> new Thread(work).start());
  }

  Caught<CompletableFuture<Response>> catchChild(String path) throws Exception {
    return catchChild(() -> getLater(path));
  }

  /** The request must be one that does not end while its child is stopped. */
  <T> Caught<T> catchChild(Supplier<T> request) throws Exception {
    for (int attempt = 0; attempt < 10; attempt++) {
      await("the last child's end", () -> children().isEmpty());
      int scans = get("/heap/scans").getInt("total");
      T sent = request.get();
      for (int polls = 1;
          polls % 200 != 0 || get("/heap/scans").getInt("total") == scans;
          polls++) {
        for (long pid : children()) {
          if (status(pid).contains("heapside-scan") && signal(pid, "STOP")) {
            await("the child's stop", () -> !status(pid).matches("(?s).*State:\t[RSD].*"));
            if (status(pid).contains("State:\tT") && get("/heap/scans").getInt("total") == scans) {
              return new Caught<>(pid, sent);
            }
          }
        }
        Thread.sleep(1);
      }
    }
    throw new AssertionError("No child could be caught");
  }

  /** Zombies included. */
  List<Long> children() {
    return ProcessHandle.of(host.pid()).stream()
        .flatMap(ProcessHandle::children)
        .map(ProcessHandle::pid)
        .toList();
  }

  /** Empty once the process is gone. */
  static String status(long pid) {
    try {
      return Files.readString(Path.of("/proc/" + pid + "/status"));
    } catch (IOException e) {
      return "";
    }
  }

  static boolean signal(long pid, String name) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor() == 0;
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!condition.call()) {
      assertThat(System.nanoTime() - deadline).as("time left for %s", what).isNegative();
      Thread.sleep(5);
    }
  }

  @Override
  public void close() {
    host.close();
  }
}
