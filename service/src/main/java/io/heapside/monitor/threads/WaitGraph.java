package io.heapside.monitor.threads;

import io.heapside.jni.NativeLibrary;
import io.heapside.jni.Threads;
import io.heapside.object.threads.ThreadFields;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Who waits for whom, read while the application runs. One serves one look, on one thread. Threads
 * are compared by identity throughout, since {@code equals} and {@code hashCode} can be overridden.
 */
public final class WaitGraph {
  /** Enough to get from {@code park} down to the method that the application called. */
  private static final int LOCK_FRAMES = 12;

  private final List<Thread> platform;
  private final Map<Long, Thread> byId = new HashMap<>();
  private @Nullable Boolean canAskAboutAll;
  private Set<Thread> safeToAskAbout = Set.of();
  private Duration pause = Duration.ZERO;

  public WaitGraph(List<Thread> platform) {
    this.platform = platform;
  }

  /** Whether the owners of all monitors are known. */
  public boolean knowsMonitors() {
    if (canAskAboutAll == null) {
      canAskAboutAll = Monitors.canAskAbout(platform);
    }
    return canAskAboutAll;
  }

  /** How long {@link #deadlocks} has stopped the whole application. */
  public Duration pause() {
    return pause;
  }

  /** Null for a thread that runs or sleeps. */
  public @Nullable Wait waitOf(Thread thread) {
    Thread.State state = ThreadFields.state(thread);
    if (state == Thread.State.BLOCKED) {
      return monitorWait(thread);
    }
    Object blocker = LockSupport.getBlocker(thread);
    if (blocker == null || (state != Thread.State.WAITING && state != Thread.State.TIMED_WAITING)) {
      return null;
    }
    Thread owner =
        blocker instanceof AbstractOwnableSynchronizer lock ? ownerOf(lock, thread) : null;
    return new Wait(
        blocker.getClass().getTypeName(),
        blocker,
        owner == null ? 0 : System.identityHashCode(blocker),
        owner,
        state == Thread.State.TIMED_WAITING);
  }

  /** Whether the thread could be part of a deadlock. It allocates nothing. */
  public static boolean wantsLock(Thread thread) {
    return LockSupport.getBlocker(thread) instanceof AbstractOwnableSynchronizer
        || ThreadFields.state(thread) == Thread.State.BLOCKED;
  }

  /** The cycles that a platform thread, or one of the given virtual threads, leads to. */
  public List<Deadlock> deadlocks(List<Thread> virtual) {
    List<Thread> starts = new ArrayList<>(platform);
    starts.addAll(virtual);
    starts.removeIf(thread -> !wantsLock(thread));
    List<Deadlock> found = new ArrayList<>();
    if (starts.stream().anyMatch(thread -> ThreadFields.state(thread) == Thread.State.BLOCKED)
        && !knowsMonitors()) {
      long start = System.nanoTime();
      List<Thread> stuck = Monitors.searchAtSafepoint(false);
      if (Monitors.canAskAbout(stuck)) {
        safeToAskAbout = Collections.newSetFromMap(new IdentityHashMap<>());
        safeToAskAbout.addAll(stuck);
      } else if (!stuck.isEmpty()) {
        // With no owners to follow, only waits for monitors are sure to have no time-out.
        List<Thread> onMonitors = Monitors.searchAtSafepoint(true);
        if (!onMonitors.isEmpty()) {
          found.add(describe(onMonitors));
        }
      }
      pause = Duration.ofNanos(System.nanoTime() - start);
    }
    IdentityHashMap<Thread, Integer> walkOf = new IdentityHashMap<>();
    for (int walk = 0; walk < starts.size(); walk++) {
      List<Thread> cycle = cycleFrom(starts.get(walk), walk, walkOf);
      if (!cycle.isEmpty()) {
        found.add(describe(cycle));
      }
    }
    return found;
  }

  /** Follows owners until it meets a thread that it has seen. Each thread is followed once. */
  @SuppressWarnings("ReferenceEquality")
  private List<Thread> cycleFrom(Thread start, int walk, IdentityHashMap<Thread, Integer> walkOf) {
    List<Thread> path = new ArrayList<>();
    List<Wait> waits = new ArrayList<>();
    Thread next = start;
    while (!walkOf.containsKey(next)) {
      walkOf.put(next, walk);
      Wait wait = waitOf(next);
      if (wait == null || wait.isTimed() || wait.owner() == null) {
        return List.of();
      }
      path.add(next);
      waits.add(wait);
      next = wait.owner();
    }
    if (walkOf.get(next) != walk) {
      return List.of();
    }
    int first = path.size() - 1;
    while (path.get(first) != next) {
      first--;
    }
    // The waits were read one after another, so a cycle counts only if all of them still stand.
    for (int i = first; i < path.size(); i++) {
      if (!waits.get(i).isSameAs(waitOf(path.get(i)))) {
        return List.of();
      }
    }
    // A thread seems to wait for itself in the moment after it has taken the lock.
    return first == path.size() - 1 ? List.of() : path.subList(first, path.size());
  }

  private Deadlock describe(List<Thread> cycle) {
    List<Thread> threads = new ArrayList<>(cycle);
    List<Long> ids = threads.stream().map(ThreadFields::id).toList();
    Collections.rotate(threads, -ids.indexOf(Collections.min(ids, Comparator.naturalOrder())));
    List<Long> fingerprint = new ArrayList<>();
    for (Thread thread : threads) {
      ThreadInfo info = infoOf(thread);
      fingerprint.add(ThreadFields.id(thread));
      fingerprint.add(info == null ? 0 : info.getBlockedCount() + info.getWaitedCount());
    }
    return new Deadlock(
        threads, threads.stream().anyMatch(WaitGraph::isInterruptible), fingerprint);
  }

  private static boolean isInterruptible(Thread thread) {
    return ThreadFields.state(thread) != Thread.State.BLOCKED
        && Threads.stack(thread, LOCK_FRAMES).frames().stream()
            .anyMatch(
                frame ->
                    frame.getClassName().startsWith("java.util.concurrent.locks.")
                        && frame.getMethodName().endsWith("Interruptibly"));
  }

  private @Nullable Wait monitorWait(Thread thread) {
    ThreadInfo info = infoOf(thread);
    LockInfo monitor = info == null ? null : info.getLockInfo();
    if (info == null || monitor == null || info.getThreadState() != Thread.State.BLOCKED) {
      return null;
    }
    return new Wait(
        monitor.getClassName(), null, monitor.getIdentityHashCode(), ownerIn(info), false);
  }

  private @Nullable Thread ownerOf(AbstractOwnableSynchronizer lock, Thread waiter) {
    if (NativeLibrary.isLoaded()) {
      return ThreadFields.owner(lock);
    }
    ThreadInfo info = infoOf(waiter);
    return info == null ? null : ownerIn(info);
  }

  private @Nullable Thread ownerIn(ThreadInfo info) {
    if (byId.isEmpty()) {
      platform.forEach(each -> byId.put(ThreadFields.id(each), each));
    }
    return byId.get(info.getLockOwnerId());
  }

  private @Nullable ThreadInfo infoOf(Thread thread) {
    return knowsMonitors() || (!safeToAskAbout.isEmpty() && safeToAskAbout.contains(thread))
        ? Monitors.info(thread)
        : null;
  }
}
