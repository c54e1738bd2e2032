package io.heapside.base;

import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;

/** The jar that Heapside runs from. */
public final class OwnJar {
  private OwnJar() {}

  /** Empty if it is no file of its own, as inside a Spring Boot jar. */
  public static Optional<Path> path() {
    URL location = OwnJar.class.getProtectionDomain().getCodeSource().getLocation();
    try {
      return location.getProtocol().equals("file")
          ? Optional.of(Path.of(location.toURI()))
          : Optional.empty();
    } catch (URISyntaxException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
