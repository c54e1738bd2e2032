package io.heapside.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JDK to run hosts on. For a parameterized test: {@code @MethodSource(Jdk.ALL)}. */
public record Jdk(int feature, Path home) {
  public static final String ALL = "io.heapside.harness.Jdk#all";

  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  /** The JDK that runs the tests. */
  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /**
   * The homes in the system property {@code heapside.jdks}, or else the current JDK and those of 17
   * or later beside it. One for each feature version, oldest first.
   */
  public static List<Jdk> all() throws IOException {
    Map<Integer, Jdk> found = new TreeMap<>();
    String listed = System.getProperty("heapside.jdks", "");
    if (listed.isBlank()) {
      found.put(current().feature, current());
      try (Stream<Path> siblings = Files.list(current().home.getParent())) {
        siblings
            .sorted()
            .flatMap(home -> at(home).stream())
            .forEach(jdk -> found.putIfAbsent(jdk.feature, jdk));
      }
    } else {
      for (String home : listed.split(File.pathSeparator, -1)) {
        Jdk jdk =
            at(Path.of(home))
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "heapside.jdks: no JDK 17 or later at " + home));
        found.putIfAbsent(jdk.feature, jdk);
      }
    }
    return List.copyOf(found.values());
  }

  /** Empty if {@link #all()} has none of this feature version. */
  public static Optional<Jdk> version(int feature) throws IOException {
    return all().stream().filter(jdk -> jdk.feature == feature).findFirst();
  }

  private static Optional<Jdk> at(Path home) {
    if (!Files.exists(home.resolve("release")) || !Files.exists(home.resolve("bin/jcmd"))) {
      return Optional.empty();
    }
    try {
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      int feature = version.find() ? Integer.parseInt(version.group(1)) : 0;
      return feature >= 17 ? Optional.of(new Jdk(feature, home)) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + feature;
  }
}
