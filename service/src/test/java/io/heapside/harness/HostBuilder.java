package io.heapside.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How to start a {@link Host}. By default: any free port, all three tokens, no limit on scans. */
public final class HostBuilder {
  /** Turns the JVM's flags into the process's command and environment. */
  interface Launcher {
    void prepare(ProcessBuilder process, Jdk jdk, List<String> flags);
  }

  private final Launcher launcher;
  private final Path directory;
  private final List<String> flags = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final List<String> classPath = new ArrayList<>();
  private final Map<String, String> options = new LinkedHashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private Jdk jdk = Jdk.current();
  private boolean agent = true;
  private boolean nativeAccess = true;

  HostBuilder(Launcher launcher) {
    this.launcher = launcher;
    try {
      directory =
          Files.createTempDirectory(
              Files.createDirectories(Host.JAR.resolveSibling("hosts")), "host");
      option("port", 0).option("scanDuty", "100%").option("workDir", directory);
      option(
          "metricsTokenFile", Files.writeString(directory.resolve("metrics"), Host.METRICS_TOKEN));
      option("tokenFile", Files.writeString(directory.resolve("read"), Host.READ_TOKEN));
      option("adminTokenFile", Files.writeString(directory.resolve("admin"), Host.ADMIN_TOKEN));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public HostBuilder jdk(Jdk jdk) {
    this.jdk = jdk;
    return this;
  }

  public HostBuilder flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** For a host that lives a second or two, and would spend most of that compiling. */
  public HostBuilder brief() {
    return flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  public HostBuilder arguments(String... more) {
    arguments.addAll(List.of(more));
    return this;
  }

  public HostBuilder classPath(Path entry) {
    classPath.add(entry.toAbsolutePath().toString());
    return this;
  }

  /** Sets or replaces an agent option. */
  public HostBuilder option(String name, Object value) {
    options.put(name, value.toString());
    return this;
  }

  public HostBuilder withoutOption(String name) {
    options.remove(name);
    return this;
  }

  public HostBuilder withoutNativeAccess() {
    nativeAccess = false;
    return this;
  }

  public HostBuilder withoutAgent() {
    agent = false;
    return this;
  }

  public HostBuilder environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  String agentArguments() {
    return options.entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
  }

  /** Returns once Heapside listens. The application may still be starting: await its own line. */
  public Host start() {
    Host host = launch();
    try {
      host.url();
    } catch (AssertionError e) {
      host.close();
      throw e;
    }
    return host;
  }

  /** Returns at once, for a Heapside that is not meant to start, or to start several together. */
  public Host launch() {
    List<String> all = new ArrayList<>(List.of("-Xcheck:jni"));
    if (nativeAccess) {
      all.add("--enable-native-access=ALL-UNNAMED");
    }
    if (agent) {
      all.add("-javaagent:" + Host.JAR + "=" + agentArguments());
    }
    if (!classPath.isEmpty()) {
      all.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    }
    all.addAll(flags);
    ProcessBuilder process = new ProcessBuilder().directory(directory.toFile());
    process
        .environment()
        .keySet()
        .removeIf(name -> name.matches("HEAPSIDE_.*|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS"));
    process.environment().putAll(environment);
    launcher.prepare(process, jdk, all);
    process.command().addAll(arguments);
    try {
      return new Host(process.start(), jdk, directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
