package io.heapside.heap.snapshot;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.heap.scan.PauseModel;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.Stacks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import jdk.internal.misc.Unsafe;

/** Predicts a snapshot's pause. One that walks no stack says nothing about one that does. */
final class SnapshotPauses {
  /** A fork copies page tables, which take about 20 ms for each resident gigabyte. */
  private static final double NANOS_PER_BYTE = 0.02;

  private final PauseModel bare = new PauseModel(NANOS_PER_BYTE, 128 * MIB);
  private final PauseModel walking = new PauseModel(NANOS_PER_BYTE, 256 * MIB);

  Duration estimate(Stacks stacks) throws ScanFailure {
    return modelFor(stacks).estimate(size(stacks));
  }

  void record(Stacks stacks, Duration pause) throws ScanFailure {
    modelFor(stacks).record(size(stacks), pause);
  }

  private PauseModel modelFor(Stacks stacks) {
    return stacks.areWalked() ? walking : bare;
  }

  private long size(Stacks stacks) throws ScanFailure {
    return residentBytes() + modelFor(stacks).asBytes(stacks.pause());
  }

  /** The third number counts resident pages that are backed by files, which a fork skips. */
  static long residentBytes() throws ScanFailure {
    try {
      String[] pages =
          Files.readString(Path.of("/proc/self/statm"), StandardCharsets.US_ASCII).split(" ", 4);
      return (Long.parseLong(pages[1]) - Long.parseLong(pages[2])) * Unsafe.getUnsafe().pageSize();
    } catch (IOException e) {
      throw new ScanFailure("it cannot read " + e.getMessage());
    }
  }
}
