package io.heapside.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What Linux says of a process under /proc. */
public record Proc(long pid) {
  public String read(String file) throws IOException {
    return Files.readString(path(file));
  }

  /** A line such as "Pss: 12 kB" of a file such as smaps_rollup. */
  public double megabytes(String file, String key) throws IOException {
    return megabytesIn(read(file), key);
  }

  public static double megabytesIn(String text, String key) throws IOException {
    return Long.parseLong(Program.find("^" + key + ":\\s+(\\d+) kB", text)) * 1024 / 1e6;
  }

  public List<String> entries(String directory) throws IOException {
    try (Stream<Path> entries = Files.list(path(directory))) {
      return entries.map(entry -> entry.getFileName().toString()).toList();
    }
  }

  /** The process's own total would do, but it comes in steps of 10 ms. */
  public Map<String, Long> cpuNanosByThread() throws IOException {
    Map<String, Long> nanos = new HashMap<>();
    for (String thread : entries("task")) {
      try {
        nanos.put(
            thread, Long.valueOf(Program.find("^(\\d+)", read("task/" + thread + "/schedstat"))));
      } catch (IOException e) {
        if (Files.exists(path("task/" + thread))) {
          throw e;
        }
      }
    }
    return nanos;
  }

  private Path path(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }
}
