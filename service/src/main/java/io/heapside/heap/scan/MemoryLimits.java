package io.heapside.heap.scan;

import io.heapside.jni.MemoryGauges;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds every limit that could get the JVM killed: the machine's memory, and each cgroup's. */
public final class MemoryLimits {
  /** The names of one cgroup version's files, and of the lines of its {@code memory.stat}. */
  private record Version(List<String> limits, String usage, String statPrefix, String dirty) {}

  private record Limit(Path cgroup, Version version, long bytes) {}

  private static final List<Version> VERSIONS =
      List.of(
          new Version(List.of("memory.max", "memory.high"), "memory.current", "", "file_dirty "),
          new Version(
              List.of("memory.limit_in_bytes"), "memory.usage_in_bytes", "total_", "total_dirty "));

  /** Version 1 spells "no limit" as a number close to the largest. */
  private static final long UNLIMITED = 1L << 62;

  private final Optional<Path> cgroupDir;

  public MemoryLimits(Optional<Path> cgroupDir) {
    this.cgroupDir = cgroupDir;
  }

  /** Limits can change while the JVM runs, so they are read for each scan. */
  public void addTo(MemoryGauges gauges) throws IOException {
    if (System.getProperty("os.name").equals("Linux")) {
      gauges.addGauge(0);
      gauges.addTerm(Path.of("/proc/meminfo"), "MemAvailable:", 1024);
    }
    for (Limit limit : limits()) {
      addCgroup(gauges, limit.cgroup(), limit.version(), limit.bytes());
    }
  }

  /** The least memory limit of any cgroup that the JVM is in. */
  public OptionalLong tightest() throws IOException {
    return limits().stream().mapToLong(Limit::bytes).min();
  }

  /** How many more bytes the JVM could take before it meets a limit. Off Linux, Long.MAX_VALUE. */
  public long headroom() throws IOException {
    try (MemoryGauges gauges = new MemoryGauges()) {
      addTo(gauges);
      return gauges.headroom();
    }
  }

  private List<Limit> limits() throws IOException {
    List<Limit> limits = new ArrayList<>();
    for (Path cgroup : cgroupDir.isPresent() ? List.of(cgroupDir.get()) : ownCgroups()) {
      for (Version version : VERSIONS) {
        boolean isThisVersion = Files.exists(cgroup.resolve(version.limits().get(0)));
        long limit = isThisVersion ? inheritedLimit(cgroup) : UNLIMITED;
        for (String name : version.limits()) {
          limit = Math.min(limit, readLimit(cgroup.resolve(name)));
        }
        if (limit < UNLIMITED) {
          limits.add(new Limit(cgroup, version, limit));
        }
      }
    }
    return limits;
  }

  /** Usage includes the page cache, whose clean pages the kernel drops before it kills anything. */
  private static void addCgroup(MemoryGauges gauges, Path cgroup, Version version, long limit) {
    Path stat = cgroup.resolve("memory.stat");
    gauges.addGauge(limit);
    gauges.addTerm(cgroup.resolve(version.usage()), "", -1);
    gauges.addTerm(stat, version.statPrefix() + "inactive_file ", 1);
    gauges.addTerm(stat, version.statPrefix() + "active_file ", 1);
    gauges.addTerm(stat, version.dirty(), -1);
  }

  /** Version 1 also shows the limit of an ancestor that is out of the container's sight. */
  private static long inheritedLimit(Path cgroup) throws IOException {
    String key = "hierarchical_memory_limit ";
    return lines(cgroup.resolve("memory.stat").toString()).stream()
        .filter(line -> line.startsWith(key))
        .mapToLong(line -> Long.parseLong(line.substring(key.length()).strip()))
        .min()
        .orElse(UNLIMITED);
  }

  private static long readLimit(Path file) throws IOException {
    String text = Files.exists(file) ? Files.readString(file).strip() : "max";
    return text.equals("max") ? UNLIMITED : Long.parseLong(text);
  }

  private static List<Path> ownCgroups() throws IOException {
    return cgroupsOf(lines("/proc/self/cgroup"), lines("/proc/self/mountinfo"));
  }

  private static List<String> lines(String file) throws IOException {
    Path path = Path.of(file);
    return Files.exists(path) ? Files.readAllLines(path, StandardCharsets.ISO_8859_1) : List.of();
  }

  /** The directories of the process's memory cgroups and of all their visible ancestors. */
  static List<Path> cgroupsOf(List<String> memberships, List<String> mounts) {
    List<Path> directories = new ArrayList<>();
    for (String membership : memberships) {
      // "0::/path" in version 2, "4:memory:/path" in version 1.
      String[] parts = membership.split(":", 3);
      boolean unified = parts[1].isEmpty();
      for (String mount : mounts) {
        // "36 35 0:30 ROOT MOUNT_POINT options... - TYPE source SUPER_OPTIONS"
        List<String> words = List.of(mount.split(" ", -1));
        String type = words.get(words.indexOf("-") + 1);
        if (unified
            ? type.equals("cgroup2")
            : hasMemory(parts[1])
                && type.equals("cgroup")
                && hasMemory(words.get(words.size() - 1))) {
          addWithAncestors(Path.of(parts[2]), Path.of(words.get(3)), words.get(4), directories);
        }
      }
    }
    return directories;
  }

  /** A container may see its own cgroup mounted as the root, under a path that does not say so. */
  private static void addWithAncestors(Path cgroup, Path root, String mountPoint, List<Path> into) {
    Path directory = Path.of(mountPoint);
    into.add(directory);
    if (cgroup.startsWith(root) && !cgroup.equals(root)) {
      for (Path name : root.relativize(cgroup)) {
        directory = directory.resolve(name);
        into.add(directory);
      }
    }
  }

  private static boolean hasMemory(String controllers) {
    return List.of(controllers.split(",", -1)).contains("memory");
  }
}
