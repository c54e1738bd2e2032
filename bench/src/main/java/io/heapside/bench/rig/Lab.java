package io.heapside.bench.rig;

import io.heapside.bench.app.ReferenceApp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Starts hosts. Their files go into one scratch directory, with copies of the jars, so that a build
 * during a long run changes nothing.
 */
public final class Lab {
  public static final List<String> REFERENCE_FLAGS = List.of("-Xmx3g", "-XX:+UseG1GC");

  private final Path project;
  private final Path built;
  private final Path scratch;
  private final Jdk jdk;
  private final List<String> extraFlags;
  private final int sessions;
  private final String token;

  /** The extra flags go to every host, whatever its tool. */
  public Lab(Path project, Path scratch, Jdk jdk, List<String> extraFlags, int sessions)
      throws IOException {
    this.project = project;
    this.built = project.resolve("bench/target");
    this.scratch = scratch;
    this.jdk = jdk;
    this.extraFlags = extraFlags;
    this.sessions = sessions;
    token = UUID.randomUUID().toString();
    Files.copy(project.resolve("service/target/heapside.jar"), scratch.resolve("heapside.jar"));
    Files.copy(built.resolve("bench.jar"), scratch.resolve("bench.jar"));
    Files.writeString(scratch.resolve("token"), token);
    // Arthas asks its makers' site for the latest version. With this file no such name resolves.
    String machine = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    Files.writeString(scratch.resolve("hosts"), "127.0.0.1 localhost " + machine + "\n");
  }

  private Lab(Lab original, String flag) {
    project = original.project;
    built = original.built;
    scratch = original.scratch;
    jdk = original.jdk;
    extraFlags = Stream.concat(original.extraFlags.stream(), Stream.of(flag)).toList();
    sessions = original.sessions;
    token = original.token;
  }

  /** The same, but its reference hosts have this many parked threads. */
  public Lab withThreads(int count) {
    return new Lab(this, "-D" + ReferenceApp.THREADS_PROPERTY + "=" + count);
  }

  public Path project() {
    return project;
  }

  /** It goes with the hosts' files. */
  public Path newDirectory() throws IOException {
    return Files.createTempDirectory(scratch, "host");
  }

  public Jdk jdk() {
    return jdk;
  }

  public int sessions() {
    return sessions;
  }

  /** Where a scenario writes the configuration of a tool that takes one. */
  public Path configOf(Tool tool) {
    return scratch.resolve(tool + ".yaml");
  }

  /** The reference heap, just collected, so that every tool meets the same layout. */
  public Subject reference(Tool tool, String... moreFlags)
      throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(REFERENCE_FLAGS);
    flags.addAll(List.of(moreFlags));
    Subject subject = start(tool, jdk, flags, ReferenceApp.class, "" + sessions);
    subject.host().tell("collect");
    return subject;
  }

  /** Returns once the tool has answered one trivial request. */
  public Subject start(Tool tool, Jdk jdk, List<String> flags, Class<?> app, String... arguments)
      throws IOException, InterruptedException {
    return start(tool, jdk, flags, List.of(), app, arguments);
  }

  /** With more on the class path. */
  public Subject start(
      Tool tool,
      Jdk jdk,
      List<String> flags,
      List<Path> libraries,
      Class<?> app,
      String... arguments)
      throws IOException, InterruptedException {
    int peerPort = tool == Tool.ARTHAS || tool == Tool.JMX_EXPORTER ? freePort() : 0;
    Path directory = newDirectory();
    List<String> line = new ArrayList<>(flags);
    line.addAll(extraFlags);
    line.addAll(agentFlags(tool, directory, peerPort));
    line.add("-Djdk.net.hosts.file=" + scratch.resolve("hosts"));
    StringBuilder classPath = new StringBuilder(scratch.resolve("bench.jar").toString());
    libraries.forEach(library -> classPath.append(":").append(library));
    line.addAll(List.of("-cp", classPath.toString(), app.getName()));
    line.addAll(List.of(arguments));
    Host host = new Host(jdk, line, directory);
    try {
      host.tell("ready");
      return greet(tool, host, peerPort);
    } catch (IOException | InterruptedException | RuntimeException e) {
      host.close();
      throw e;
    }
  }

  private List<String> agentFlags(Tool tool, Path directory, int peerPort) {
    Path arthas = built.resolve("peers/arthas");
    return switch (tool) {
      case HEAPSIDE, HEAPSIDE_WATCHING ->
          List.of(
              "--enable-native-access=ALL-UNNAMED",
              "-javaagent:%s=port=0,scanDuty=100%%,workDir=%s,adminTokenFile=%s"
                      .formatted(
                          scratch.resolve("heapside.jar"), directory, scratch.resolve("token"))
                  + (tool == Tool.HEAPSIDE ? "" : ",config=" + configOf(tool)));
      case JMX_EXPORTER ->
          List.of(
              "-Dsun.net.httpserver.nodelay=true",
              "-javaagent:%s=127.0.0.1:%d:%s"
                  .formatted(built.resolve("peers/jmx_exporter.jar"), peerPort, configOf(tool)));
      case ARTHAS ->
          List.of(
              "-Duser.home=" + directory,
              "-javaagent:%s=%s;telnetPort=-1;httpPort=%d;ip=127.0.0.1"
                  .formatted(
                      arthas.resolve("arthas-agent.jar"),
                      arthas.resolve("arthas-core.jar"),
                      peerPort));
      case JOLOKIA -> jolokiaFlags("single");
      case JOLOKIA_POOLED ->
          jolokiaFlags("fixed,threadNr=" + Runtime.getRuntime().availableProcessors());
      case JCMD -> List.of();
    };
  }

  private List<String> jolokiaFlags(String executor) {
    return List.of(
        "-Dsun.net.httpserver.nodelay=true",
        "-javaagent:%s=host=127.0.0.1,port=0,discoveryEnabled=false,executor=%s"
            .formatted(built.resolve("peers/jolokia.jar"), executor));
  }

  private Subject greet(Tool tool, Host host, int peerPort)
      throws IOException, InterruptedException {
    Subject subject =
        new Subject(
            host,
            switch (tool) {
              case HEAPSIDE, HEAPSIDE_WATCHING -> new Api(host.awaitUrl(), token);
              case ARTHAS, JMX_EXPORTER -> new Api("http://127.0.0.1:" + peerPort, "");
              case JOLOKIA, JOLOKIA_POOLED -> new Api(host.awaitUrl(), "");
              case JCMD -> null;
            });
    switch (tool) {
      case JMX_EXPORTER -> subject.api().text("/metrics");
      case HEAPSIDE, HEAPSIDE_WATCHING -> subject.api().get("/heap/scans");
      case ARTHAS -> subject.arthas("version");
      case JOLOKIA, JOLOKIA_POOLED -> subject.api().get("/jolokia/version");
      case JCMD -> host.jcmd("VM.version");
    }
    return subject;
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
