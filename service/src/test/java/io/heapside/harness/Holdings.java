package io.heapside.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a host holds, by the kernel's account. */
public final class Holdings {
  private Holdings() {}

  /** Heapside's threads, its open work files, and any selector, which a server needs. */
  public static List<String> ofHeapside(Host host) throws IOException {
    List<String> held = descriptors(host);
    for (Path thread : entries(host, "task")) {
      try {
        held.add(Files.readString(thread.resolve("comm")).strip());
      } catch (IOException ended) {
        // Then it is not held.
      }
    }
    held.removeIf(
        name -> !name.matches("(.*/)?heapside-.*|.*eventpoll.*") || name.contains(".jar"));
    return held;
  }

  public static List<String> descriptors(Host host) throws IOException {
    List<String> open = new ArrayList<>();
    for (Path descriptor : entries(host, "fd")) {
      try {
        open.add(Files.readSymbolicLink(descriptor).toString());
      } catch (NoSuchFileException closed) {
        // Then it is not held.
      }
    }
    // The JVM opens these for a moment, now and then.
    open.removeIf(file -> file.matches("/(sys|proc)/.*"));
    return open;
  }

  private static List<Path> entries(Host host, String directory) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc/" + host.pid(), directory))) {
      return entries.toList();
    }
  }
}
