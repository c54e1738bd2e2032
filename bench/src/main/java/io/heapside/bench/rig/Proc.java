package io.heapside.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What Linux says of a process under /proc. */
public record Proc(long pid) {
  public String read(String file) throws IOException {
    return Files.readString(path(file));
  }

  /** A line such as "Pss: 12 kB" of a file such as smaps_rollup. */
  public double megabytes(String file, String key) throws IOException {
    return Long.parseLong(Program.find("^" + key + ":\\s+(\\d+) kB", read(file))) * 1024 / 1e6;
  }

  public long entries(String directory) throws IOException {
    try (Stream<Path> entries = Files.list(path(directory))) {
      return entries.count();
    }
  }

  private Path path(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }
}
