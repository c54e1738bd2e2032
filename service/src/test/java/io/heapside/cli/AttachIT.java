package io.heapside.cli;

import static io.heapside.harness.Ran.heapside;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.boot.apps.ReadyApp;
import io.heapside.harness.Census;
import io.heapside.harness.Confined;
import io.heapside.harness.Holdings;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.Jdk;
import io.heapside.harness.Ran;
import io.heapside.monitor.apps.LockApp;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AttachIT {
  static Host ready(HostBuilder builder) {
    Host host = builder.withoutAgent().launch();
    host.await("ready");
    return host;
  }

  private static void findsTheHeap(Ran attach) {
    assertThat(attach.succeeded().pasted().getList("classes.class")).contains("java.lang.String");
  }

  @Test
  void thePrintedLineWorksForATokenInAFileOrInTheTargetsEnvironment(@TempDir Path temp)
      throws IOException {
    Path shell = Files.createDirectory(temp.resolve("it's a,b=c"));
    Files.writeString(shell.resolve("token"), "\uFEFFsaved-on-windows\r\n");
    try (Host host =
        ready(Host.of(ReadyApp.class).brief().environment("HEAPSIDE_TOKEN", "from-a-secret\n"))) {
      ProcessBuilder attach =
          Ran.commandLine(
              Host.JAR, "attach", host.pid(), "port=0,maxPause=1m", "--token-file", "token");
      findsTheHeap(Ran.of(attach.directory(shell.toFile())));
      assertThat(heapside("attach").succeeded().out())
          .anyMatch(line -> line.matches(host.pid() + " +\\S+ +runs +" + ReadyApp.class.getName()));

      Ran again = heapside("attach", host.pid(), "port=0");
      assertThat(again.refused(11)).contains("runs already");
      assertThat(again.out().get(0)).contains(host.url());

      heapside("detach", host.pid()).succeeded();
      assertThat(heapside("attach", host.pid(), "maxPuase=1s").refused(1)).contains("'maxPause'");
      Ran fromEnvironment = heapside("attach", host.pid(), "port=0", "maxPause=1m");
      findsTheHeap(fromEnvironment);
      assertThat(fromEnvironment.toString()).doesNotContain("from-a-secret");
      assertThat(host.send("return").awaitExit()).isZero();
      assertThat(host.out().lines()).containsExactly("ready");
    }
  }

  @Test
  void detachFreesAllThatAnAgentHeld() throws IOException {
    try (Host host =
        Host.of(LockApp.class)
            .brief()
            .option("maxPause", "1m")
            .withoutOption("tokenFile")
            .start()) {
      String id = host.admin().get("/threads").path("threads[0].id");
      host.admin().put("/objects/" + id + "/pin").then().statusCode(200);
      host.admin().get("/heap/dominators").then().statusCode(200);
      assertThat(Holdings.ofHeapside(host)).isNotEmpty();
      assertThat(host.tokenFile()).exists();

      heapside("detach", host.pid()).succeeded();

      assertThatThrownBy(() -> host.anonymous().get("/health/live"))
          .isInstanceOf(ConnectException.class);
      assertThat(Holdings.ofHeapside(host)).isEmpty();
      assertThat(host.directory()).isDirectoryNotContaining("glob:**/heapside-*");
      assertThat(Files.readString(Path.of("/proc/" + host.pid() + "/maps")))
          .doesNotContainPattern("rw-s .*" + host.directory());
      assertThat(Census.byJcmd(host, "io.heapside.").keySet())
          .contains("io.heapside.Sidecars")
          .noneMatch(name -> name.matches(".*[.$](Sidecar|Handles|Handle|Holds|Analysis|Server)"));
      assertThat(heapside("detach", host.pid()).refused(12)).contains("does not run");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void attachingAgainAndAgainLeavesNothingMore(Jdk jdk) throws IOException {
    try (Host host = ready(Host.of(ReadyApp.class).jdk(jdk).brief())) {
      int descriptors = 0;
      for (int round = 0; round < 3; round++) {
        findsTheHeap(heapside("attach", host.pid(), "port=0", "maxPause=1m"));
        heapside("detach", host.pid()).succeeded();
        descriptors = round == 0 ? Holdings.descriptors(host).size() : descriptors;
      }
      assertThat(Holdings.descriptors(host)).hasSizeLessThanOrEqualTo(descriptors);
      assertThat(Census.byJcmd(host, "io.heapside.").get("io.heapside.boot.NestedLoader").count())
          .isOne();
      assertThat(host.out().lines()).containsExactly("ready");
    }
  }

  @Tag("slow")
  @Test
  void aTargetWithItsOwnFilesAndNetworkGetsACopyOfTheJar(@TempDir Path temp) throws IOException {
    Path jar = Files.copy(Host.JAR, temp.resolve("heapside.jar"));
    // The checkout may be under /tmp, so the classes are reached from the working directory.
    HostBuilder contained =
        Confined.behind(
                ReadyApp.class,
                "unshare",
                "-mn",
                "sh",
                "-ec",
                "ip link set lo up; cp -r ../../test-classes/io/heapside/boot/apps .;"
                    + " mount -t tmpfs tmpfs /tmp; mkdir -p /tmp/io/heapside/boot;"
                    + " cp -r apps /tmp/io/heapside/boot; cd /tmp; exec \"$0\" \"$@\"")
            .flags("-cp", "/tmp");
    assumeTrue(Ran.of(new ProcessBuilder("sh", "-c", "command -v ip")).exitCode() == 0, "needs ip");
    try (Host host = ready(contained)) {
      for (int round = 0; round < 2; round++) {
        findsTheHeap(Ran.of(Ran.commandLine(jar, "attach", host.pid(), "maxPause=1m")));
        Ran.of(Ran.commandLine(jar, "detach", host.pid())).succeeded();
      }
      assertThat(Path.of("/proc/" + host.pid() + "/root/tmp").toFile().list())
          .filteredOn(name -> name.startsWith("heapside-") || name.startsWith(".attach_pid"))
          .containsExactly("heapside-" + host.pid() + ".jar");
    }
  }

  @Tag("slow")
  @Test
  void rootAttachesToAUserWhoCannotReadTheJarAndOtherUsersAreRefused(@TempDir Path temp)
      throws IOException {
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path open = Files.copy(Host.JAR, temp.resolve("open.jar"));
    Path closed = Files.copy(Host.JAR, temp.resolve("closed.jar"));
    Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rw-------"));
    String app = ReadyApp.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(temp.resolve(app).getParent());
    Files.copy(Host.JAR.resolveSibling("test-classes").resolve(app), temp.resolve(app));
    HostBuilder nobody =
        Confined.behind(
            ReadyApp.class,
            "setpriv",
            "--reuid=65534",
            "--regid=65534",
            "--clear-groups",
            "env",
            "-C",
            "/");
    try (Host host = ready(nobody.flags("-cp", temp.toString()))) {
      ProcessBuilder stranger =
          Ran.commandLine(open, "attach", host.pid()).directory(temp.toFile());
      stranger.command().addAll(0, List.of("setpriv", "--reuid=1", "--regid=1", "--clear-groups"));
      assertThat(Ran.of(stranger).refused(5)).contains("uid 65534", "sudo -u '#65534'");

      Ran attached = Ran.of(Ran.commandLine(closed, "attach", host.pid(), "port=0", "maxPause=1m"));
      assertThat(String.join("\n", attached.out())).contains("$(setpriv --reuid=65534 ");
      findsTheHeap(attached);
      Ran.of(Ran.commandLine(closed, "detach", host.pid())).succeeded();
      Path onItsClassPath = Path.of("/tmp/heapside-" + host.pid() + ".jar");
      assertThat(onItsClassPath).hasSameBinaryContentAs(closed);
      Files.delete(onItsClassPath);
    }
  }
}
