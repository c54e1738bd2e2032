package io.heapside.heap.graph;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.base.Problem;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.jni.MappedFile;
import io.heapside.jni.MemoryGauges;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Mapped files in {@code workDir}. They leave the host some of its disk, and some of its memory:
 * until it is written back a page counts against the container's limit. Every refusal is a {@link
 * Problem}.
 */
public final class WorkFiles {
  private static final long MEMORY_LEFT_TO_HOST = 48 * MIB;
  private static final long DISK_LEFT_TO_HOST = 256 * MIB;

  /** A look at the memory takes milliseconds, so small requests soon after one go without. */
  private static final long MOST_UNCHECKED = 8 * MIB;

  private static final long UNCHECKED_NANOS = 100_000_000;

  private static final String LACKING = "lacking";

  private final Path directory;
  private final MemoryLimits limits;
  private long uncheckedLeft;
  private long lastCheck;

  public WorkFiles(Path directory, MemoryLimits limits) {
    this.directory = directory;
    this.limits = limits;
  }

  /** Whether the host is short of disk or memory, so that all files should go at once. */
  public static boolean isNoRoom(Problem problem) {
    return problem.extensions().containsKey(LACKING);
  }

  public MappedFile create(long capacity) {
    try {
      return new MappedFile(directory, capacity);
    } catch (RuntimeException e) {
      throw noRoom(e.getMessage());
    }
  }

  /** Makes a range of new zeros safe to write. */
  public void extend(MappedFile file, long from, long to) {
    if (to - from > spareDisk()) {
      throw diskFull();
    }
    requireMemory(to - from);
    onDisk(() -> file.reserve(from, to, true));
  }

  private synchronized void requireMemory(long bytes) {
    uncheckedLeft -= bytes;
    if (uncheckedLeft > 0 && System.nanoTime() - lastCheck < UNCHECKED_NANOS) {
      return;
    }
    long spare = spareMemory();
    lastCheck = System.nanoTime();
    uncheckedLeft = Math.min(MOST_UNCHECKED, (spare - bytes) / 4);
    if (bytes > spare) {
      throw new Problem(
              Problem.Kind.UNAVAILABLE,
              ("The analysis needs %d MiB more of memory, and %d MiB can be spared. Raise the"
                      + " container's limit, or keep workDir off a tmpfs.")
                  .formatted(bytes / MIB + 1, spare / MIB))
          .with(LACKING, "memory");
    }
  }

  void onDisk(Runnable change) {
    try {
      change.run();
    } catch (RuntimeException e) {
      throw noRoom(e.getMessage());
    }
  }

  long spareDisk() {
    File disk = directory.toFile();
    return disk.getUsableSpace() - Math.min(DISK_LEFT_TO_HOST, disk.getTotalSpace() / 10);
  }

  long spareMemory() {
    try (MemoryGauges gauges = new MemoryGauges()) {
      limits.addTo(gauges);
      return Math.max(0, gauges.headroom() - MEMORY_LEFT_TO_HOST);
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "The analysis cannot tell how much memory is left: "
              + e
              + ". Check the option cgroupDir.");
    }
  }

  Problem diskFull() {
    return noRoom("the disk is too full");
  }

  private Problem noRoom(@Nullable String cause) {
    return new Problem(
            Problem.Kind.UNAVAILABLE,
            ("The analysis cannot keep its files in %s: %s. It needs about as much space as the live"
                    + " heap. Free some, or set the option workDir to another directory.")
                .formatted(directory, cause))
        .with(LACKING, "disk");
  }
}
