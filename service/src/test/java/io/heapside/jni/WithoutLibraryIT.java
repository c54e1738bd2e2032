package io.heapside.jni;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Confined;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.Jdk;
import io.heapside.harness.Ran;
import io.heapside.monitor.Await;
import io.heapside.monitor.apps.LockApp;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WithoutLibraryIT {
  private static final int ELF_MACHINE = 18;
  private static final byte S390 = 22;

  private static void servesAllButTheHeap(Host host, String reason) {
    assertThat(host.err().lines()).hasSize(2).first().asString().contains("are off", reason);
    host.anonymous().get("/health/live").then().statusCode(200);
    host.metrics().get("/metrics").then().statusCode(200).body(containsString("jvm_threads_state"));
    host.read().get("/jvm").then().statusCode(200).body("engine.reason", containsString(reason));
    host.read().get("/heap/scans").then().statusCode(200);
    for (String route :
        List.of(
            "/heap/histogram", "/heap/suspects", "/classes", "/objects/1", "/native/libraries")) {
      host.read().get(route).then().statusCode(503).body("detail", containsString(reason));
    }
    host.anonymous().get("/heap/histogram").then().statusCode(401);

    host.send("monitors").send("locks").await("done locks");
    Await.until(() -> host.read().get("/threads").then().body("deadlocks.size()", equalTo(2)));
    host.send("nosy").await("done nosy");
    host.read()
        .get("/threads?match=nosy-0")
        .then()
        .body("threads[0].stack", hasItem(containsString("LockApp")));
    assertThat(host.send("count").await("done count")).endsWith("calls=0");
    assertThat(host.err().lines()).hasSize(2);
  }

  @Test
  void aLibraryForAnotherProcessorIsOneLine(@TempDir Path temp) throws IOException {
    Path jar = Files.copy(Host.JAR, temp.resolve("heapside.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      Path library = zip.getPath("HEAPSIDE-INF/private" + Platform.current().resource() + ".bin");
      byte[] code = Files.readAllBytes(library);
      code[ELF_MACHINE] = S390;
      Files.write(library, code);
    }
    // The agent's class comes from the first jar on the class path that has it.
    try (Host host = Host.of(LockApp.class).classPath(jar).brief().start()) {
      servesAllButTheHeap(host, "Cannot load the native library for linux-");
    }
  }

  @Tag("slow")
  @Test
  void aNoexecWorkDirIsNamedAndAnAttachWithAnotherMendsIt() {
    HostBuilder builder =
        Confined.afterMounting("mkdir work; mount -t tmpfs -o noexec tmpfs work", LockApp.class);
    try (Host host = builder.option("workDir", "work").start()) {
      servesAllButTheHeap(host, "noexec. Set workDir");
      Ran.heapside("detach", host.pid()).succeeded();
      Ran attach =
          Ran.heapside(
              "attach", host.pid(), "port=0", "maxPause=1m", "workDir=" + host.directory());
      assertThat(attach.succeeded().pasted().getLong("objects")).isPositive();
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"noexec", "ro"})
  void anUnfitTemporaryDirectoryHasStandIns(String option) throws IOException {
    try (Host host =
        Confined.afterMounting(
                "mkdir tmp; mount -t tmpfs -o " + option + " tmpfs tmp", LockApp.class)
            .flags("-Djava.io.tmpdir=tmp")
            .withoutOption("workDir")
            .withoutOption("tokenFile")
            .start()) {
      Path token = Path.of("/proc/" + host.pid() + "/root" + host.tokenFile());
      host.withToken(Files.readString(token).strip())
          .get("/heap/histogram?maxPause=1m")
          .then()
          .statusCode(200);
      assertThat(host.err().lines()).hasSize(1);
      Files.delete(token);
    }
  }

  private static HostBuilder onJdk25() throws IOException {
    assumeTrue(Jdk.version(25).isPresent(), "needs JDK 25");
    return Host.of(LockApp.class).jdk(Jdk.version(25).orElseThrow()).brief().withoutNativeAccess();
  }

  @Tag("slow")
  @Test
  void aDenialOfNativeAccessIsOneLine() throws IOException {
    try (Host host = onJdk25().flags("--illegal-native-access=deny").start()) {
      servesAllButTheHeap(host, "--enable-native-access=ALL-UNNAMED");
      host.read().get("/threads").then().body("complete", equalTo(false));
    }
  }

  @Tag("slow")
  @Test
  void theDocumentedFlagSilencesTheWarningAndLiftsTheDenial() throws IOException {
    try (Host warned = onJdk25().start();
        Host allowed =
            onJdk25()
                .flags("--illegal-native-access=deny", "--enable-native-access=ALL-UNNAMED")
                .start()) {
      for (Host host : List.of(warned, allowed)) {
        host.read().get("/heap/histogram?maxPause=1m").then().statusCode(200);
      }
      assertThat(warned.err().toString()).contains("WARNING", "--enable-native-access=ALL-UNNAMED");
      assertThat(allowed.err().lines()).hasSize(1);
    }
  }
}
