package io.heapside.heap.snapshot;

import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.snapshot.SnapshotAttempt.Outcome;
import io.heapside.jni.Snapshot;
import io.heapside.jni.VmInternals;
import io.heapside.object.threads.VirtualThreads;
import java.time.Duration;
import java.util.Collections;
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

  /** How long reading rests after an unknown frame. It doubles while they keep coming. */
  private static final Duration FIRST_REST = Duration.ofMinutes(1);

  private static final Duration LONGEST_REST = Duration.ofHours(1);

  /** Who finds the roots. */
  enum Way {
    READ,
    /** The child adds those that JVMTI does not report. */
    READ_AND_NAMED,
    NAMED
  }

  private final boolean knowsFrames = knowsFrames();

  /** The classes whose last listing, and whose last bare count, needed named roots. */
  private final Set<Class<?>> listedByName = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<Class<?>> countedByName = Collections.newSetFromMap(new WeakHashMap<>());

  /** Zero unless the last child that tried to read has met an unknown frame. */
  private long restNanos;

  private long restingSince;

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
    if (cheapest == Way.NAMED || (restNanos > 0 && System.nanoTime() - restingSince < restNanos)) {
      return Way.NAMED;
    }
    boolean needsNames =
        plan.selections().stream()
            .anyMatch(
                selection -> !Collections.disjoint(memoryFor(selection), selection.classes()));
    return needsNames || cheapest == Way.READ_AND_NAMED ? withNames() : Way.READ;
  }

  /** The way for the second snapshot, when a child has given up. */
  Way after(Outcome outcome) {
    return outcome.state() == Snapshot.State.UNKNOWN_FRAME ? Way.NAMED : Way.READ_AND_NAMED;
  }

  void learn(ScanPlan plan, Way way, Outcome outcome) {
    if (outcome.state() == Snapshot.State.UNKNOWN_FRAME) {
      restNanos = Math.min(Math.max(2 * restNanos, FIRST_REST.toNanos()), LONGEST_REST.toNanos());
      restingSince = System.nanoTime();
      return;
    }
    if (way != Way.NAMED) {
      restNanos = 0;
    }
    for (int i = 0; i < plan.selections().size(); i++) {
      Selection selection = plan.selections().get(i);
      Set<Class<?>> memory = memoryFor(selection);
      boolean needed = (outcome.needNamedRoots() >>> i & 1) != 0;
      selection.classes().forEach(needed ? memory::add : memory::remove);
    }
  }

  /** An unknown frame would waste the longer pause, so only a short one tries reading again. */
  private Way withNames() {
    return restNanos > 0 ? Way.NAMED : Way.READ_AND_NAMED;
  }

  private Set<Class<?>> memoryFor(Selection selection) {
    return selection.wanted() == 0 ? countedByName : listedByName;
  }
}
