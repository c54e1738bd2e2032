package io.heapside.cli;

import static io.heapside.cli.AttachIT.ready;
import static io.heapside.harness.Ran.heapside;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.heapside.boot.apps.ReadyApp;
import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.harness.Ran;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each refusal has its message and exit code, and leaves the process as it was. */
class RefusalsIT {
  private static String refusal(Jdk jdk, int exitCode, String... flags) throws IOException {
    try (Host host = ready(Host.of(ReadyApp.class).jdk(jdk).brief().flags(flags))) {
      // As a cleaner of /tmp does.
      Files.deleteIfExists(Path.of("/tmp/.java_pid" + host.pid()));
      String line = heapside("attach", host.pid(), "port=0").refused(exitCode);
      assertThat(host.send("return").awaitExit()).isZero();
      assertThat(host.out().lines()).containsExactly("ready");
      return line;
    }
  }

  @Test
  void aProcessThatIsNoJvmGetsNoSignal() throws Exception {
    Process cat = new ProcessBuilder("cat").start();
    try {
      assertThat(heapside("attach", cat.pid()).refused(4)).contains("(cat) is not a HotSpot JVM");
    } finally {
      cat.getOutputStream().close();
    }
    assertThat(cat.waitFor()).isZero();
    assertThat(heapside("detach", Integer.MAX_VALUE).refused(3)).contains("no process");
  }

  @Test
  void disabledAttachIsToldWithNoThreadDump() throws IOException {
    assertThat(refusal(Jdk.current(), 7, "-XX:+DisableAttachMechanism"))
        .contains("DisableAttachMechanism");
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void eachJdksFlagsAreTold(Jdk jdk) throws IOException {
    assertThat(refusal(jdk, 7, "-XX:+DisableAttachMechanism")).contains("DisableAttachMechanism");
    assertThat(refusal(jdk, 8, "-XX:-EnableDynamicAgentLoading"))
        .contains("-XX:+EnableDynamicAgentLoading");
  }

  @Tag("slow")
  @Test
  void withNoCountersTheFlagIsFoundOnTheCommandLine() throws IOException {
    assertThat(refusal(Jdk.current(), 7, "-XX:-UsePerfData", "-XX:+DisableAttachMechanism"))
        .contains("DisableAttachMechanism");
  }

  @Tag("slow")
  @Test
  void xrsIsAttachedToByItsSocketAndNeverSignalled() throws IOException {
    try (Host host = ready(Host.of(ReadyApp.class).brief().flags("-Xrs"))) {
      heapside("attach", host.pid(), "port=0").succeeded();
      assertThat(host.send("return").awaitExit()).isZero();
    }
    assertThat(refusal(Jdk.current(), 9, "-Xrs")).contains("-Xrs");
  }

  /** The property holds the homes of JDKs older than 17, separated as in a class path. */
  @Tag("slow")
  @Test
  void anOldJdkRunsOnAfterOneLine(@TempDir Path temp) throws Exception {
    String homes = System.getProperty("heapside.oldJdk", "");
    assumeFalse(homes.isBlank(), "needs -Dheapside.oldJdk=HOME");
    String source = "src/test/java/" + ReadyApp.class.getName().replace('.', '/') + ".java";
    String[] javac = {"-proc:none", "-nowarn", "--release", "8", "-d", temp.toString(), source};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    for (String home : homes.split(File.pathSeparator, -1)) {
      String java = Path.of(home, "bin/java").toString();
      Path log = temp.resolve("log");
      Process old =
          new ProcessBuilder(
                  java, "-javaagent:" + Host.JAR, "-cp", temp.toString(), ReadyApp.class.getName())
              .redirectError(log.toFile())
              .start();
      try (BufferedReader out = old.inputReader()) {
        assertThat(out.readLine()).isEqualTo("ready");
        assertThat(heapside("attach", old.pid()).refused(6))
            .containsPattern("is Java \\d+\\. .*17");
        old.getOutputStream().close();
        assertThat(out.readLine()).isNull();
        assertThat(old.waitFor()).isZero();
      } finally {
        old.destroyForcibly();
      }
      assertThat(Files.readAllLines(log))
          .isEqualTo(List.of("[heapside] not started: It needs Java 17 or later."));
      assertThat(Ran.of(new ProcessBuilder(java, "-jar", Host.JAR.toString(), "attach")).refused(6))
          .contains("Java 17");
    }
  }
}
