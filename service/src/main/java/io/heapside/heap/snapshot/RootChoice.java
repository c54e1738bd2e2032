package io.heapside.heap.snapshot;

import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.Selection;
import io.heapside.jni.VmInternals;
import io.heapside.object.threads.VirtualThreads;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Decides how a snapshot gets its roots. The child reads them at no cost in pause, but only one
 * that JVMTI has named can be described, or fetched again. A wrong guess costs a second snapshot,
 * so this remembers what the last ones met. For one thread at a time.
 */
final class RootChoice {
  /** The JDKs against which CI tests the child's reading. */
  private static final Set<Integer> READABLE_JDKS = Set.of(17, 21, 25);

  private static final long UNKNOWN_FRAME_NANOS = Duration.ofMinutes(1).toNanos();

  /** Who finds the roots. */
  enum Way {
    READ,
    /** The child adds those that JVMTI does not report. */
    READ_AND_NAMED,
    NAMED
  }

  private final boolean knowsFrames = knowsFrames();
  private final Set<Class<?>> heldByOtherRoots = Collections.newSetFromMap(new WeakHashMap<>());
  private long unknownFrameUntil = System.nanoTime();

  private static boolean knowsFrames() {
    if (!System.getProperty("os.arch").equals("amd64")
        || !READABLE_JDKS.contains(Runtime.version().feature())) {
      return false;
    }
    try {
      VmInternals.checkFrames();
      return true;
    } catch (RuntimeException undescribed) {
      return false;
    }
  }

  /** Any thread may ask. */
  boolean canRead() {
    return knowsFrames && VirtualThreads.list(1).isEmpty();
  }

  /** The way with the shortest pause that can serve the plan. */
  Way cheapest(ScanPlan plan) {
    if (plan.graph() != null || !canRead()) {
      return Way.NAMED;
    }
    return plan.selections().stream().anyMatch(Selection::tagFirst) ? Way.READ_AND_NAMED : Way.READ;
  }

  /** The way that is the likeliest to need no second snapshot. */
  Way likeliest(ScanPlan plan, Way cheapest) {
    if (System.nanoTime() - unknownFrameUntil < 0) {
      return Way.NAMED;
    }
    boolean needsNames =
        plan.selections().stream()
            .anyMatch(selection -> !Collections.disjoint(heldByOtherRoots, selection.classes()));
    return cheapest == Way.READ && needsNames ? Way.READ_AND_NAMED : cheapest;
  }

  void metUnknownFrame() {
    unknownFrameUntil = System.nanoTime() + UNKNOWN_FRAME_NANOS;
  }

  /** The mask has a bit for each selection that needed named roots. */
  void met(List<Selection> selections, long mask) {
    for (int i = 0; i < selections.size(); i++) {
      boolean needed = (mask >>> i & 1) != 0;
      selections
          .get(i)
          .classes()
          .forEach(needed ? heldByOtherRoots::add : heldByOtherRoots::remove);
    }
  }
}
