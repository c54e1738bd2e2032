package io.heapside.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.retention.apps.Keeper;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalysisLifeIT {
  private static List<String> mappedFiles(Host host) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + host.pid() + "/maps")).stream()
        .filter(line -> line.matches(".* rw-s .*/heapside-\\w{6}( \\(deleted\\))?"))
        .toList();
  }

  /** Far less long than an analysis is kept by default. */
  private static void awaitNoFiles(Host host) throws Exception {
    for (int i = 0; i < 1000 && !mappedFiles(host).isEmpty(); i++) {
      Thread.sleep(30);
    }
    assertThat(mappedFiles(host)).isEmpty();
  }

  @Test
  void anAnalysisIsUnlinkedKeepsNoClassAliveAndExpires() throws Exception {
    try (Kept kept = Kept.start(host -> host.option("keepAnalysis", "3s"))) {
      kept.get("/heap/suspects");
      assertThat(mappedFiles(kept.host()))
          .isNotEmpty()
          .allMatch(line -> line.endsWith("(deleted)"));
      kept.tell("unload");
      assertThat(kept.tell("collect")).endsWith("unloaded");
      awaitNoFiles(kept.host());
    }
  }

  /** The small file system is mounted in a namespace that only the host is in. */
  @Test
  void aFullDiskIsAClearErrorThatLeavesNothingBehind(@TempDir Path disk) throws Exception {
    String mount = "mount -t tmpfs -o size=4m none " + disk;
    Process probe = new ProcessBuilder("sh", "-c", "unshare -rm " + mount).start();
    assumeTrue(probe.waitFor() == 0, "this user may not make a mount namespace");
    String java = Jdk.current().tool("java");
    String script = mount + " && exec " + java + " $FLAGS " + Keeper.class.getName();
    try (Host host =
        Host.script("FLAGS", "unshare", "-rm", "sh", "-c", script)
            .classPath(Host.JAR.resolveSibling("test-classes"))
            .option("workDir", disk)
            .option("maxPause", "60s")
            .start()) {
      host.await("ready");
      Path seenByHost = Path.of("/proc/" + host.pid() + "/root" + disk);
      // First too small for the analysis, and then for the graph itself.
      for (int filler : new int[] {500_000, 3_000_000}) {
        Files.write(seenByHost.resolve("filler"), new byte[filler]);
        for (String engine : List.of("snapshot", "jvmti")) {
          Response reply = host.read().get("/heap/suspects?engine=" + engine);
          assertThat(reply.statusCode()).isEqualTo(503);
          assertThat(reply.<String>path("detail")).contains(disk.toString(), "full", "workDir");
          awaitNoFiles(host);
        }
      }
      assertThat(seenByHost.toFile().list()).containsExactly("filler");
      host.read().get("/heap/histogram").then().statusCode(200);
    }
  }
}
