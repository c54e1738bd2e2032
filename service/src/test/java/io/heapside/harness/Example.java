package io.heapside.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module under examples, which Maven builds with {@code -Pfull}. */
public enum Example {
  KAFKA("kafka"),
  SPRING_BOOT("spring-boot"),
  CLIENT("client");

  private final String directory;

  Example(String directory) {
    this.directory = directory;
  }

  public Path file(String name) {
    return Path.of("../examples", directory, name).toAbsolutePath().normalize();
  }

  /** Runs a main class of the module, of its tests or of its libraries. */
  public HostBuilder java(String main, String... arguments) {
    String classPath =
        Stream.of("target/classes", "target/test-classes", "target/libs/*")
            .map(entry -> file(entry).toString())
            .collect(Collectors.joining(File.pathSeparator));
    return Host.java("-cp", classPath, main).arguments(arguments).flags("-XX:TieredStopAtLevel=1");
  }
}
