package io.heapside.heap;

import static io.heapside.heap.ChainHost.COUNT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.matchesPattern;

import io.heapside.heap.apps.ChainApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A directory stands in for the cgroup, and is fed with what the host and its child really use. */
class MemoryGuardIT {
  private static final long MIB = 1 << 20;

  /** Counted as used, though the kernel can drop it. */
  private static final long PAGE_CACHE = 300 * MIB;

  enum Cgroup {
    V1("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
    V2("memory.max", "memory.current", "inactive_file");

    final String limit;
    final String usage;
    final String cache;

    Cgroup(String limit, String usage, String cache) {
      this.limit = limit;
      this.usage = usage;
      this.cache = cache;
    }
  }

  @TempDir static Path cgroup;
  static ChainHost chain;

  @BeforeAll
  static void start() {
    chain =
        ChainHost.start(
            ChainHost.builder().option("cgroupDir", cgroup).flags("-XX:ActiveProcessorCount=2"));
    chain.assertCountsBy("snapshot");
  }

  @AfterAll
  static void stop() {
    chain.close();
  }

  @AfterEach
  void removeLimits() throws IOException {
    for (Cgroup version : Cgroup.values()) {
      Files.deleteIfExists(cgroup.resolve(version.limit));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPodWithAnEighthOfItsLimitFreeGetsASnapshot(Cgroup version) throws IOException {
    limit(version, feed(version) * 8 / 7);
    chain.assertCountsBy("snapshot");
  }

  @ParameterizedTest
  @EnumSource
  void withoutRoomThereIsNoFork(Cgroup version) throws IOException {
    limit(version, feed(version) + 10 * MIB);
    chain.assertCountsBy("jvmti");
    chain
        .host()
        .read()
        .get(COUNT + "&engine=snapshot")
        .then()
        .statusCode(503)
        .body("detail", matchesPattern(".*needs \\d+ MiB of free memory, and 10 MiB are left.*"));
  }

  @ParameterizedTest
  @EnumSource
  void theChildIsKilledBeforeItsCopiesReachTheLimit(Cgroup version) throws Exception {
    long before = feed(version);
    long limit = before + 62 * MIB;
    limit(version, limit);
    var caught = chain.catchChild(COUNT);
    chain.host().send("write");
    long peak = 0;
    while (!ChainHost.status(caught.pid()).isEmpty()) {
      peak = Math.max(peak, feed(version));
    }
    assertThat(peak).isBetween(before + 20 * MIB, limit);
    caught
        .request()
        .get()
        .then()
        .body("count", equalTo(ChainApp.LINKS))
        .body("scan.reason", containsString("MiB of memory were left"));
    chain.host().await("done write");
  }

  @Test
  void theWatchGoesOnWhileEveryJavaThreadIsStopped() throws Exception {
    long limit = feed(Cgroup.V2) + 200 * MIB;
    limit(Cgroup.V2, limit);
    var caught = chain.catchChild(COUNT + "&engine=snapshot");
    Path held = chain.host().directory().resolve("held");
    chain.host().send("hold safepoint");
    ChainHost.await("the safepoint", () -> Files.exists(held));
    Thread.sleep(200);
    write(Cgroup.V2.usage, limit + PAGE_CACHE + "\n");
    ChainHost.await("the child's end", () -> ChainHost.status(caught.pid()).isEmpty());
    Files.delete(held);
    caught.request().get().then().body("detail", containsString("MiB of memory were left"));
  }

  @Test
  void aVersionOneLimitOnAnAncestorOutOfSightCounts() throws IOException {
    long limit = feed(Cgroup.V1) + PAGE_CACHE + 10 * MIB;
    write("memory.stat", "hierarchical_memory_limit " + limit + "\n");
    write(Cgroup.V1.limit, "9223372036854771712\n");
    chain.host().read().get(COUNT + "&engine=snapshot").then().statusCode(503);
  }

  @Test
  void theWalkIsRefusedWhenItsTagsWouldNotFit() throws IOException {
    limit(Cgroup.V2, feed(Cgroup.V2) + 10 * MIB);
    chain
        .host()
        .read()
        .get(COUNT + "&where=true")
        .then()
        .statusCode(503)
        .body("detail", containsString("its tags would take more than the 5 MiB"));
  }

  private static void limit(Cgroup version, long bytes) throws IOException {
    write("memory.stat", "anon 1\n" + version.cache + " " + PAGE_CACHE + "\n");
    write(version.limit, bytes + "\n");
  }

  /** A page that both processes still share counts once. */
  private static long feed(Cgroup version) throws IOException {
    String host = Files.readString(Path.of("/proc/" + chain.host().pid() + "/smaps_rollup"));
    long used = bytes(host, "Anonymous");
    for (long child : chain.children()) {
      long childs = bytes(ChainHost.status(child), "RssAnon");
      // A dying child's pages are freed between the two readings.
      boolean stopped = ChainHost.status(child).contains("State:\tT");
      used += stopped ? childs - bytes(host, "Shared_Dirty") : 0;
    }
    write(version.usage, used + PAGE_CACHE + "\n");
    return used;
  }

  private static long bytes(String text, String key) {
    Matcher line = Pattern.compile("(?m)^" + key + ":\\s+(\\d+) kB").matcher(text);
    return line.find() ? 1024 * Long.parseLong(line.group(1)) : 0;
  }

  private static void write(String name, String text) throws IOException {
    Files.move(
        Files.writeString(cgroup.resolve("next"), text),
        cgroup.resolve(name),
        StandardCopyOption.ATOMIC_MOVE);
  }
}
