package io.heapside.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.boot.apps.EmbeddingApp;
import io.heapside.harness.Census;
import io.heapside.harness.Contract;
import io.heapside.harness.Holdings;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.Ran;
import io.restassured.RestAssured;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingIT {
  private static final String APP = EmbeddingApp.class.getName();
  private static final String SOURCE = "src/test/java/" + APP.replace('.', '/') + ".java";

  private static HostBuilder app() {
    return Host.of(EmbeddingApp.class).classPath(Host.JAR).brief();
  }

  private static String ask(Host host, String command) {
    return host.send(command).await("> ").substring(2);
  }

  /** Starts a server, asks it and the library for three sessions, and returns the port. */
  private static int serve(Host host, int port) {
    String[] started = ask(host, "start " + port).split(" ", -1);
    RestAssured.given()
        .baseUri(started[0])
        .filter(new Contract())
        .header("Authorization", "Bearer " + started[1])
        .get("/heap/instances?subclasses=true&maxPause=1m&class=" + APP + ".Session")
        .then()
        .body("count", equalTo(3));
    assertThat(ask(host, "count")).isEqualTo("3 same");
    return URI.create(started[0]).getPort();
  }

  private static void servesTwiceInARow(Host host) throws IOException {
    ask(host, "open 3");
    int port = serve(host, 0);
    ask(host, "close");
    assertThat(serve(host, port)).isEqualTo(port);
    assertThat(ask(host, "start " + port)).startsWith("refused").contains("already in use");
    ask(host, "close");
    assertThat(ask(host, "close")).isEqualTo("done");
    assertThat(host.directory()).isDirectoryNotContaining("glob:**/heapside-*");
  }

  private static void tool(String name, String... words) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  @Test
  void aLeakTestNeedsNoServerAndAServerStartsTwiceInARow() throws IOException {
    try (Host host = app().withoutAgent().launch()) {
      ask(host, "open 100");
      assertThat(ask(host, "count")).isEqualTo("100 same");
      assertThat(ask(host, "count engine=jvmti")).isEqualTo("100 same");
      ask(host, "drop");
      assertThat(ask(host, "count")).isEqualTo("0 same");
      assertThat(ask(host, "count engin=jvmti")).startsWith("refused").contains("'engine'");
      assertThat(host.err().lines()).isEmpty();
      assertThat(Holdings.descriptors(host)).noneMatch(file -> file.contains("eventpoll"));

      servesTwiceInARow(host);
    }
  }

  @Test
  void thePublishedPomNamesNoOtherArtifact() throws IOException {
    assertThat(Files.readString(Host.JAR.resolveSibling("published-pom.xml")))
        .contains("<artifactId>heapside</artifactId>")
        .doesNotContain("<dependency>", "<parent>");
  }

  @Tag("slow")
  @Test
  void startsAndScansByTheDozenLeaveTheHeapAsItWas() throws IOException {
    try (Host host = app().withoutAgent().launch()) {
      ask(host, "open 150000");
      assertThat(ask(host, "count")).isEqualTo("150000 same");
      ask(host, "drop");
      ask(host, "cycle 5");
      long before = liveBytes(host);
      int descriptors = Holdings.descriptors(host).size();
      assertThat(ask(host, "cycle 30")).isEqualTo("done");
      assertThat(liveBytes(host) - before).isLessThan(300_000);
      assertThat(Holdings.descriptors(host)).hasSizeLessThanOrEqualTo(descriptors + 1);
    }
  }

  @Tag("slow")
  @Test
  void testsThatRunInParallelEachGetTheExactCount() {
    try (Host host = app().withoutAgent().launch()) {
      ask(host, "open 100");
      assertThat(ask(host, "race 5")).isEqualTo("[100]");
    }
  }

  private static long liveBytes(Host host) {
    return Census.byJcmd(host, "").values().stream().mapToLong(Census.Total::bytes).sum();
  }

  @Tag("slow")
  @Test
  void itRunsBesideAnAgentAndDetachStopsOnlyTheAgent() throws IOException {
    try (Host host = app().start()) {
      servesTwiceInARow(host);
      host.read().get("/heap/histogram?maxPause=1m").then().statusCode(200);
      ask(host, "start 0");
      Ran.heapside("detach", host.pid()).succeeded();
      assertThat(Ran.heapside("detach", host.pid()).refused(12)).contains("itself");
      assertThat(ask(host, "count")).isEqualTo("3 same");
    }
  }

  @Tag("slow")
  @Test
  void itRunsOnTheModulePath(@TempDir Path module) throws IOException {
    Path descriptor =
        Files.writeString(
            module.resolve("module-info.java"), "module app { requires io.heapside; }");
    tool("javac", "-proc:none", "-p", "" + Host.JAR, "-d", "" + module, "" + descriptor, SOURCE);
    try (Host host =
        Host.java("-p", module + ":" + Host.JAR, "-m", "app/" + APP)
            .brief()
            .withoutAgent()
            .launch()) {
      servesTwiceInARow(host);
    }
  }

  @Tag("slow")
  @Test
  void itRunsFromInsideASpringBootJarAndAnAttachFindsItThere(@TempDir Path temp)
      throws IOException {
    Path content = temp.resolve("content");
    Files.copy(Host.JAR, Files.createDirectories(content.resolve("BOOT-INF/lib")).resolve("h.jar"));
    tool("javac", "-proc:none", "-cp", "" + Host.JAR, "-d", content + "/BOOT-INF/classes", SOURCE);
    Path manifest = Files.writeString(temp.resolve("manifest"), "Start-Class: " + APP + "\n");
    String fat = temp.resolve("fat.jar").toString();
    String launcher = "org.springframework.boot.loader.launch.JarLauncher";
    String loader = Host.JAR.resolveSibling("spring-boot-loader").toString();
    tool("jar", "c0fme", fat, "" + manifest, launcher, "-C", "" + content, ".", "-C", loader, ".");
    try (Host host = Host.java("-jar", fat).brief().withoutAgent().launch()) {
      servesTwiceInARow(host);
      String url = ask(host, "start 0").split(" ", -1)[0];
      assertThat(Ran.heapside("attach", host.pid()).succeeded().out().get(0))
          .contains("runs already", url);
      assertThat(Census.byJcmd(host, "io.heapside.").get("io.heapside.boot.NestedLoader").count())
          .isOne();
    }
  }
}
