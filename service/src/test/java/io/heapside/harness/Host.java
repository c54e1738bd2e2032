package io.heapside.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.IO;

/**
 * A child JVM with the packaged jar as its agent.
 *
 * <pre>{@code
 * @AutoClose static Host host = Host.of(Shop.class).flags("-Xmx64m").option("engine", "jvmti").start();
 *
 * host.send("fill").await("filled");
 * host.read().get("/heap/histogram").then().statusCode(200);
 * }</pre>
 */
public final class Host implements AutoCloseable {
  public static final Path JAR = Path.of("target/heapside.jar").toAbsolutePath();
  public static final String METRICS_TOKEN = "metrics-5d1c0a9e77b3";
  public static final String READ_TOKEN = "read-8f2b6c41d09a";
  public static final String ADMIN_TOKEN = "admin-3e7a95c2f618";

  private static final Pattern LISTENING = Pattern.compile("listening on (\\S+)");
  private static final Pattern HARM =
      Pattern.compile(
          "(WARNING|FATAL ERROR) in native method|WARNING: JNI|Warning: Calling other JNI|A fatal error has been detected");

  private final Process process;
  private final Jdk jdk;
  private final Path directory;
  private final Output out;
  private final Output err;
  private String url;

  Host(Process process, Jdk jdk, Path directory) {
    this.process = process;
    this.jdk = jdk;
    this.directory = directory;
    out = new Output(process.getInputStream());
    err = new Output(process.getErrorStream());
  }

  /** Runs a main class, with only the test classes on its class path. */
  public static HostBuilder of(Class<?> main) {
    return java(main.getName()).classPath(JAR.resolveSibling("test-classes"));
  }

  /** Runs {@code java}, with these words after the JVM's flags. */
  public static HostBuilder java(String... words) {
    return new HostBuilder(
        (process, jdk, flags) -> {
          process.command().add(jdk.tool("java"));
          process.command().addAll(flags);
          process.command().addAll(List.of(words));
        });
  }

  /**
   * Runs a script that execs JAVA_HOME's JVM with the flags in a variable, such as CATALINA_OPTS.
   */
  public static HostBuilder script(String flagsVariable, String... command) {
    return new HostBuilder(
        (process, jdk, flags) -> {
          process.command(command);
          process.environment().put("JAVA_HOME", jdk.home().toString());
          process.environment().put(flagsVariable, String.join(" ", flags));
        });
  }

  public RequestSpecification anonymous() {
    return RestAssured.given().baseUri(url()).filter(new Contract());
  }

  public RequestSpecification withToken(String token) {
    return anonymous().header("Authorization", "Bearer " + token);
  }

  public RequestSpecification metrics() {
    return withToken(METRICS_TOKEN);
  }

  public RequestSpecification read() {
    return withToken(READ_TOKEN);
  }

  public RequestSpecification admin() {
    return withToken(ADMIN_TOKEN);
  }

  /** Waits until Heapside listens. */
  public synchronized String url() {
    while (url == null) {
      String line = err.await("[heapside] ");
      assertThat(line).doesNotContain("not started");
      Matcher listening = LISTENING.matcher(line);
      url = listening.find() ? listening.group(1) : null;
    }
    return url;
  }

  /** The read token's file, as the line that announces Heapside names it. */
  public Path tokenFile() {
    url();
    return Path.of(err.toString().replaceFirst("(?s).* read token in ([^\n]+).*", "$1"));
  }

  /** Writes a line to the host's standard input. */
  public Host send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException("The host has gone:\n" + err, e);
    }
  }

  /** Waits for the next line on standard output that contains {@code text}, and returns it. */
  public String await(String text) {
    try {
      return out.await(text);
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + "\nStandard error:\n" + err, e);
    }
  }

  public Output out() {
    return out;
  }

  public Output err() {
    return err;
  }

  public long pid() {
    return process.pid();
  }

  /** The host's working directory, and Heapside's {@code workDir}. */
  public Path directory() {
    return directory;
  }

  /** Runs a diagnostic command such as {@code GC.class_histogram}, and returns what it printed. */
  public String jcmd(String... command) {
    List<String> words = new ArrayList<>(List.of(jdk.tool("jcmd"), Long.toString(pid())));
    words.addAll(List.of(command));
    try {
      Process jcmd = new ProcessBuilder(words).redirectErrorStream(true).start();
      Output printed = new Output(jcmd.getInputStream());
      printed.awaitEnd();
      assertThat(exitCode(jcmd)).as("jcmd's exit code, after: %s", printed).isZero();
      return printed.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for the host to exit by itself, and returns its exit code. */
  public int awaitExit() {
    int code = exitCode(process);
    out.awaitEnd();
    err.awaitEnd();
    return code;
  }

  private static int exitCode(Process process) {
    try {
      assertThat(process.waitFor(Output.PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("exited")
          .isTrue();
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Kills the host, and fails if it crashed or the JVM found fault with a JNI call. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    // Process.destroyForcibly would close the streams before they are read to the end.
    process.toHandle().destroyForcibly();
    int code = awaitExit();
    assertThat(out + "\n" + err).doesNotContainPattern(HARM);
    assertThat(code).as("exit code, after: %s", err).isNotIn(128 + 6, 128 + 11);
    IO.delete(directory);
  }
}
