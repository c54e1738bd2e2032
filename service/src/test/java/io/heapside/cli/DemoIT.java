package io.heapside.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.restassured.path.json.JsonPath;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  private static HostBuilder heapside(String... arguments) {
    return Host.java("-jar", Host.JAR.toString()).arguments(arguments).withoutAgent().brief();
  }

  private static JsonPath paste(String line) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", line);
    shell.environment().put("no_proxy", "127.0.0.1");
    Process curl = shell.start();
    String reply = new String(curl.getInputStream().readAllBytes(), UTF_8);
    assertThat(curl.waitFor()).as(line).isZero();
    return JsonPath.from(reply);
  }

  @Test
  void thePrintedLinesFindTheLeakWhenPastedIntoAShell(@TempDir Path temp) throws Exception {
    Path workDir = Files.createDirectory(temp.resolve("it's $HOME"));
    try (Host demo =
        heapside("demo", "--port", "0")
            .environment("HEAPSIDE_WORK_DIR", workDir.toString())
            .start()) {
      JsonPath histogram = paste(demo.await("curl "));
      assertThat(histogram.getInt("classes.find { it.class == 'io.heapside.demo.Cart' }.count"))
          .isGreaterThan(2000);

      JsonPath carts = paste(demo.await("curl "));
      assertThat(carts.getInt("count")).isGreaterThan(2000);
      assertThat(carts.getList("instances.fields.state")).hasSize(3);

      JsonPath listeners = paste(demo.await("curl "));
      assertThat(listeners.getInt("length")).isGreaterThan(2000);
      assertThat(listeners.getList("elements.fields.cart.fields.state"))
          .containsExactly("EXPIRED", "EXPIRED", "EXPIRED");
      assertThat(demo.await("in a browser")).contains(demo.url() + "/ ", workDir.toString());
    }
  }

  @Test
  void aTakenPortIsOneLineAndExitCode1() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Host demo = heapside("demo", "--port=" + taken.getLocalPort()).launch()) {
      assertThat(demo.awaitExit()).isEqualTo(1);
      assertThat(demo.out().lines()).isEmpty();
      assertThat(demo.err().lines())
          .singleElement()
          .asString()
          .contains(":" + taken.getLocalPort(), "already in use", "--port 0");
    }
  }

  @Test
  void helpAndVersionExitWith0AndWrongArgumentsWith2() {
    try (Host help = heapside("--help").launch();
        Host version = heapside("demo", "--version").launch();
        Host nothing = heapside().launch();
        Host badPort = heapside("demo", "--port", "70000").launch()) {
      assertThat(help.awaitExit()).isZero();
      assertThat(help.out().toString()).contains("demo", "-javaagent:heapside.jar");
      assertThat(version.awaitExit()).isZero();
      assertThat(version.out().toString()).matches("Heapside \\d+\\.\\d+\\.\\d+\\S*");
      assertThat(nothing.awaitExit()).isEqualTo(2);
      assertThat(nothing.err().toString()).contains("demo");
      assertThat(badPort.awaitExit()).isEqualTo(2);
      assertThat(badPort.err().toString()).contains("--port", "0 to 65535");
    }
  }
}
