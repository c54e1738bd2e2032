package io.heapside.heap.snapshot;

import static io.heapside.base.HeapUse.MIB;

import io.heapside.base.HeapUse;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanWatcher;
import io.heapside.heap.scan.Stacks;
import io.heapside.jni.MemoryGauges;
import io.heapside.jni.Snapshot;
import java.io.IOException;
import java.time.Duration;

/**
 * Keeps one child within its memory and its time. Under Kubernetes the kernel kills the whole
 * container when it kills the child, so the child must be gone well before that.
 */
final class ChildWatch implements AutoCloseable {
  private static final int POLL_MILLIS = 50;

  private final MemoryGauges gauges = new MemoryGauges();
  private final MemoryLimits limits;
  private final ScanWatcher watcher;
  private final long heapBytes = HeapUse.used();

  /** What GC threads can copy between the last look at the gauges and the child's death. */
  private final long reserve =
      Math.min(
          (8 + 6L * Runtime.getRuntime().availableProcessors()) * MIB,
          16 * MIB + Runtime.getRuntime().maxMemory() / 32);

  ChildWatch(MemoryLimits limits, ScanWatcher watcher) {
    this.limits = limits;
    this.watcher = watcher;
  }

  /** The child needs page tables and a mark bitmap, and the application will copy some pages. */
  void checkRoomToFork(Stacks stacks) throws ScanFailure {
    long fixed = 4 * MIB + stacks.nativeBytes();
    long needed =
        reserve + fixed + SnapshotPauses.residentBytes() / 512 + heapBytes / 64 + heapBytes / 50;
    try {
      limits.addTo(gauges);
    } catch (IOException e) {
      throw new ScanFailure("it cannot tell how much memory is left: " + e);
    }
    long headroom = gauges.headroom();
    if (headroom < needed) {
      throw new ScanFailure(
          "a fork needs %d MiB of free memory, and %d MiB are left"
              .formatted(needed / MIB, Math.max(headroom, 0) / MIB));
    }
  }

  /** Call before the freeze. */
  void guard(Snapshot snapshot) {
    snapshot.keepReserve(gauges, reserve);
  }

  /** The child ends itself after this, whatever has become of its parent. */
  int deadlineSeconds() {
    return (int) (120 + heapBytes / (16 * MIB));
  }

  /** Returns how the child ended, unless that is a failure. Then the caller must reap it. */
  Snapshot.State awaitResults(Snapshot snapshot, Duration pause) throws ScanFailure {
    long patience = Duration.ofSeconds(5 + heapBytes / (512 * MIB)).toNanos();
    long marked = 0;
    long lastProgress = System.nanoTime();
    while (true) {
      Snapshot.State state = snapshot.await(POLL_MILLIS);
      if (state != Snapshot.State.RUNNING) {
        return switch (state) {
          case LOW_MEMORY ->
              throw ScanFailure.afterPause(
                  "its child was ended when less than %d MiB of memory were left"
                      .formatted(reserve / MIB),
                  pause);
          case DIED -> throw ScanFailure.afterPause("its child " + snapshot.ending(), pause);
          default -> state;
        };
      }
      if (snapshot.objectsMarked() != marked) {
        marked = snapshot.objectsMarked();
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > patience) {
        throw ScanFailure.afterPause(
            "its child timed out: it made no progress for %d s"
                .formatted(Duration.ofNanos(patience).toSeconds()),
            pause);
      }
      if (!watcher.progressed(marked)) {
        throw ScanFailure.afterPause("nobody waited for it any more", pause);
      }
    }
  }

  @Override
  public void close() {
    gauges.close();
  }
}
