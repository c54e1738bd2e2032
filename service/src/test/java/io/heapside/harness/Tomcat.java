package io.heapside.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Apache Tomcat as Maven unpacked it, started by its own script on a free loopback port. */
public record Tomcat(Host host, String url) implements AutoCloseable {
  private static final Path HOME =
      Host.JAR.resolveSibling("apache-tomcat-" + System.getProperty("tomcat.version"));

  /** Returns once Tomcat serves. */
  public static Tomcat start(Jdk jdk, Path base, Map<String, String> webapps) throws IOException {
    return serving(builder(jdk, base, webapps).start());
  }

  /**
   * Lays out CATALINA_BASE.
   *
   * @param webapps the text of each file, by its path under webapps
   */
  public static HostBuilder builder(Jdk jdk, Path base, Map<String, String> webapps)
      throws IOException {
    Path conf = Files.createDirectories(base.resolve("conf"));
    Files.createDirectories(base.resolve("temp"));
    try (Stream<Path> files = Files.list(HOME.resolve("conf"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, conf.resolve(file.getFileName()));
      }
    }
    Files.writeString(
        conf.resolve("server.xml"),
        Files.readString(conf.resolve("server.xml"))
            .replace("port=\"8005\"", "port=\"-1\"")
            .replace("port=\"8080\"", "port=\"0\" address=\"127.0.0.1\""));
    for (Map.Entry<String, String> file : webapps.entrySet()) {
      Path path = base.resolve("webapps").resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return Host.script("CATALINA_OPTS", "sh", HOME.resolve("bin/catalina.sh").toString(), "run")
        .jdk(jdk)
        .flags("-XX:+UseG1GC", "-Xmn400m", "-Xms500m", "-XX:TieredStopAtLevel=1")
        .option("maxPause", "60s")
        .environment("CATALINA_BASE", base.toString());
  }

  /** Waits until a host from {@link #builder} serves. */
  public static Tomcat serving(Host host) {
    String line = host.err().await("Starting ProtocolHandler");
    return new Tomcat(host, "http://127.0.0.1:" + line.replaceFirst(".*-(\\d+)\"].*", "$1"));
  }

  /** The JVM's own counters of collections so far. */
  public String collections() {
    return host.jcmd("PerfCounter.print")
        .lines()
        .filter(line -> line.matches("sun\\.gc\\.collector\\.\\d\\.invocations=.*"))
        .collect(
            Collectors.collectingAndThen(
                Collectors.toList(), counters -> counters.get(0) + counters.get(1)));
  }

  @Override
  public void close() {
    host.close();
  }
}
