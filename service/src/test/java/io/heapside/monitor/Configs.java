package io.heapside.monitor;

import io.heapside.harness.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class Configs {
  private Configs() {}

  static Path of(String yaml) {
    try {
      return Files.writeString(Files.createTempFile(Host.JAR.getParent(), "config", ".yaml"), yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The loopback address of a host's probe port. */
  static String probeAddress(Host host) {
    host.url();
    return host.err()
        .toString()
        .replaceFirst("(?s).*metrics are on http://0.0.0.0(:\\d+).*", "127.0.0.1$1");
  }
}
