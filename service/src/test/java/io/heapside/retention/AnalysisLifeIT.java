package io.heapside.retention;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.retention.apps.Keeper;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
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
    try (Kept kept = Kept.start(host -> host.option("keepAnalysis", "2s"))) {
      kept.get("/heap/suspects");
      assertThat(mappedFiles(kept.host()))
          .isNotEmpty()
          .allMatch(line -> line.endsWith("(deleted)"));
      kept.tell("unload");
      assertThat(kept.tell("collect")).endsWith("unloaded");
      awaitNoFiles(kept.host());
    }
  }

  @Tag("slow")
  @Test
  void anAnalysisShowsItsProgressAndStopsWhenItsCallerLeaves() throws Exception {
    try (Kept kept = Kept.start(host -> host.flags("-Xmx1g", "-XX:TieredStopAtLevel=1"))) {
      kept.tell("lengthen");
      URI url = URI.create(kept.host().url());
      try (Socket caller = new Socket(url.getHost(), url.getPort())) {
        String request =
            "GET /heap/dominators HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n\r\n";
        caller
            .getOutputStream()
            .write(request.formatted(url.getAuthority(), Host.READ_TOKEN).getBytes(UTF_8));
        awaitPhase(kept, "dominators");
      }
      awaitPhase(kept, "");
      assertThat(mappedFiles(kept.host())).as("the graph, and no finished tree").hasSize(1);
    }
  }

  private static void awaitPhase(Kept kept, String phase) throws InterruptedException {
    for (int i = 0; !kept.get("/heap/scans").at("/analysis/phase").asText().equals(phase); i++) {
      assertThat(i).as("tries for the phase '%s'", phase).isLessThan(2000);
      Thread.sleep(30);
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
