package io.heapside.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A command that has run to its end. */
public record Ran(int exitCode, List<String> out, List<String> err) {
  public static Ran of(ProcessBuilder command) {
    command.environment().keySet().removeIf(name -> name.matches("HEAPSIDE_.*|JAVA_TOOL_OPTIONS"));
    command.environment().put("no_proxy", "127.0.0.1");
    try {
      Process process = command.start();
      Output out = new Output(process.getInputStream());
      Output err = new Output(process.getErrorStream());
      out.awaitEnd();
      err.awaitEnd();
      return new Ran(process.onExit().join().exitValue(), out.lines(), err.lines());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code java -jar heapside.jar}, with no module but java.base, so without jdk.attach. */
  public static ProcessBuilder commandLine(Path jar, Object... words) {
    ProcessBuilder java = new ProcessBuilder(Jdk.current().tool("java"), "-XX:TieredStopAtLevel=1");
    java.command().addAll(List.of("--limit-modules=java.base", "-jar", jar.toString()));
    for (Object word : words) {
      java.command().add(word.toString());
    }
    return java;
  }

  public static Ran heapside(Object... words) {
    return of(commandLine(Host.JAR, words));
  }

  public Ran succeeded() {
    assertThat(exitCode).as("exit code of %s", this).isZero();
    return this;
  }

  /** Expects this exit code and one line, which it returns. */
  public String refused(int expected) {
    assertThat(exitCode).as("exit code of %s", this).isEqualTo(expected);
    assertThat(err).hasSize(1);
    return err.get(0);
  }

  /** Runs the curl line that it printed, and expects a status of 200. */
  public JsonPath pasted() {
    String curl = out.stream().filter(line -> line.contains("curl ")).findFirst().orElseThrow();
    Ran ran = of(new ProcessBuilder("sh", "-c", curl + " --fail")).succeeded();
    return JsonPath.from(String.join("\n", ran.out));
  }
}
