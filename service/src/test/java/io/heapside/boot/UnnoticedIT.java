package io.heapside.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.boot.apps.HastyApp;
import io.heapside.boot.apps.LateSettingsApp;
import io.heapside.boot.apps.OlderLibrariesApp;
import io.heapside.boot.apps.ThreadsApp;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.IdleApp;
import io.heapside.harness.Jdk;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The host behaves as it would without Heapside. */
class UnnoticedIT {
  /** Both engines, a reply that is streamed, and refusals. */
  private static void query(Host host, String token) {
    for (String engine : List.of("snapshot", "jvmti")) {
      host.withToken(token)
          .get("/heap/histogram?limit=1&maxPause=1m&engine=" + engine)
          .then()
          .statusCode(200);
    }
    host.withToken(token)
        .get("/heap/instances?class=java.lang.Object&limit=500&depth=0&maxPause=1m")
        .then()
        .statusCode(200);
    host.anonymous().get("/openapi.yaml").then().statusCode(200);
    host.anonymous().get("/heap/scans").then().statusCode(401);
  }

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void settingsThatTheJdkReadsOnceAreStillTheHostsToMake(Jdk jdk) throws IOException {
    try (Host host =
        Host.of(LateSettingsApp.class)
            .jdk(jdk)
            .brief()
            .flags("--add-exports=java.base/sun.net=ALL-UNNAMED")
            .withoutOption("tokenFile")
            .start()) {
      host.send("started").await("first provider");
      query(host, Files.readString(host.tokenFile()).strip());
      host.send("queried");

      assertThat(host.awaitExit()).isZero();
      assertThat(host.out().lines())
          .containsExactly(
              "parallelism 37",
              "first provider SunJCE",
              "changed properties []",
              "MBean servers 0",
              "threads in main's group 1",
              "log manager OwnLogManager",
              "time zone Asia/Kathmandu",
              "address ttl 77");
      assertThat(host.err().lines()).singleElement().asString().contains("listening");
    }
  }

  @Test
  void everyThreadIsASidecarThreadAndNoneDelaysTheExit() {
    try (Host host = Host.of(ThreadsApp.class).brief().start()) {
      query(host, Host.READ_TOKEN);
      host.send("return").await("nothing in native code");
      host.read().get("/heap/scans").then().statusCode(200);

      assertThat(host.send("end the shutdown").awaitExit()).isZero();
      assertThat(host.out().lines())
          .filteredOn(line -> line.startsWith("thread "))
          .isNotEmpty()
          .allMatch(line -> line.startsWith("thread io.heapside.base.SidecarThread heapside-"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".token", ".so"})
  void aHostThatExitsDuringTheStartSeesNoErrorAndIsLeftNoFile(String awaited) {
    try (Host host =
        Host.of(HastyApp.class).brief().arguments(awaited).withoutOption("tokenFile").launch()) {
      assertThat(host.awaitExit()).isZero();
      assertThat(host.out().lines()).isEmpty();
      assertThat(host.err().lines()).allMatch(line -> line.contains("listening"));
      assertThat(host.directory()).isDirectoryNotContaining("glob:**/heapside-*");
    }
  }

  @Test
  void aTakenPortIsOneLine() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(refusal(Host.of(IdleApp.class).option("port", taken.getLocalPort())))
          .contains("127.0.0.1:" + taken.getLocalPort(), "already in use");
    }
  }

  @Test
  void aMisspeltOptionIsOneLine() {
    assertThat(refusal(Host.of(IdleApp.class).option("maxPuase", "1s")))
        .contains("'maxPuase'", "'maxPause'");
  }

  private static String refusal(HostBuilder builder) {
    try (Host host = builder.brief().withoutOption("tokenFile").launch()) {
      String line = host.err().await("[heapside] not started: ");
      assertThat(host.directory()).isDirectoryNotContaining("glob:**/heapside-*");
      assertThat(host.send("return").awaitExit()).isZero();
      assertThat(host.out().lines()).isEmpty();
      assertThat(host.err().lines()).containsExactly(line);
      return line;
    }
  }

  @Test
  void theHostKeepsItsOwnLibrariesAndItsStopPort() {
    try (Host host =
        Host.of(OlderLibrariesApp.class)
            .brief()
            .classPath(Host.JAR.resolveSibling("older-libraries/*"))
            .flags("-DSTOP.PORT=0", "-DSTOP.KEY=key", "-Dslf4j.provider=app.Absent")
            .start()) {
      assertThat(host.err().lines()).hasSize(1);
      assertThat(host.send("go").await("versions")).contains(" 9.4.", " 2.17.2 ", " 1.6.21");
      host.err().await("the application's own log");
      // Jetty prints the port that its shutdown monitor has taken.
      assertThat(host.out().toString()).matches("starting\nSTOP.PORT=\\d+\nversions .*");
      host.read()
          .get("/heap/instances?class=org.eclipse.jetty.server.Server&maxPause=1m")
          .then()
          .body("count", equalTo(1));
    }
  }

  @Test
  void itWorksInAModularHostWithNoJavaManagement(@TempDir Path module) throws IOException {
    Path descriptor = Files.writeString(module.resolve("module-info.java"), "module app {}");
    String main = "src/test/java/io/heapside/harness/IdleApp.java";
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(
            javac.run(
                System.out, System.err, "-proc:none", "-d", "" + module, "" + descriptor, main))
        .isZero();

    try (Host host =
        Host.java("-p", module.toString(), "-m", "app/" + IdleApp.class.getName())
            .brief()
            .flags("--limit-modules=java.base,java.instrument")
            .start()) {
      query(host, Host.READ_TOKEN);
      assertThat(host.send("return").awaitExit()).isZero();
      assertThat(host.out().lines()).isEmpty();
      assertThat(host.err().lines()).hasSize(1);
    }
  }

  @Test
  void theJarShowsTheHostOnlyTheWayIn() throws IOException {
    try (ZipFile jar = new ZipFile(Host.JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .filteredOn(name -> !name.matches("HEAPSIDE-INF/.*\\.bin"))
          .contains("io/heapside/Heapside.class")
          .allMatch(
              name ->
                  name.matches("META-INF/MANIFEST.MF|io/heapside/(Heapside|boot/[^/]+)\\.class"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"boot/Agent", "Heapside"})
  void theEntryClassesAreOnesThatJava8CanLoad(String name) {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    String entry = "jar:" + Host.JAR.toUri() + "!/io/heapside/" + name + ".class";
    ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-v", entry);

    assertThat(listing.toString()).contains("major version: 52").doesNotContain("invokedynamic");
  }
}
