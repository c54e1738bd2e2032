package io.heapside.monitor.threads;

import io.heapside.base.HeapUse;
import io.heapside.jni.Threads;
import io.heapside.object.Visibility;
import io.heapside.object.threads.ThreadFields;
import io.heapside.object.threads.VirtualThreads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The application's threads at about one moment.
 *
 * @param threads deadlocked ones first, then platform threads, then named and unnamed virtual ones
 * @param isComplete false if there are more virtual threads than could be looked at
 */
public record ThreadCensus(
    List<Entry> threads, List<Deadlock> deadlocks, WaitGraph waits, boolean isComplete) {
  public static final int MAX_VIRTUAL = 250_000;
  private static final int MAX_VIRTUAL_IN_A_FULL_HEAP = 5_000;
  private static final int BYTES_PER_THREAD = 80;

  /** A thread, with what decides whether and where it is listed. */
  public record Entry(Thread thread, String name, Thread.State state, boolean isDeadlocked) {
    public boolean isVirtual() {
      return VirtualThreads.isVirtual(thread);
    }
  }

  public static ThreadCensus take() {
    HeapUse.requireRoom(HeapUse.MIB);
    int limit = virtualLimit();
    List<Thread> platform = Threads.platform();
    List<Thread> virtual = VirtualThreads.list(limit);
    WaitGraph waits = new WaitGraph(platform);
    List<Deadlock> deadlocks = waits.deadlocks(virtual);
    Set<Thread> deadlocked = Collections.newSetFromMap(new IdentityHashMap<>());
    deadlocks.forEach(deadlock -> deadlocked.addAll(deadlock.threads()));
    List<Entry> entries = new ArrayList<>();
    for (List<Thread> threads : List.of(platform, virtual)) {
      for (Thread thread : threads) {
        if (!Visibility.isOwnObject(thread)) {
          Thread.State state = ThreadFields.state(thread);
          entries.add(new Entry(thread, thread.getName(), state, deadlocked.contains(thread)));
        }
      }
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> !entry.isDeadlocked())
            .thenComparing(Entry::isVirtual)
            .thenComparing(entry -> entry.name().isEmpty())
            .thenComparingLong(entry -> ThreadFields.id(entry.thread())));
    return new ThreadCensus(
        entries, deadlocks, waits, VirtualThreads.canList() && virtual.size() < limit);
  }

  /** How many virtual threads there is room to look at. */
  public static int virtualLimit() {
    return HeapUse.hasRoom((long) MAX_VIRTUAL * BYTES_PER_THREAD)
        ? MAX_VIRTUAL
        : MAX_VIRTUAL_IN_A_FULL_HEAP;
  }

  /** The application's platform threads by state, which is cheap enough for every scrape. */
  public static Map<Thread.State, Integer> platformStates() {
    return countStates(
        Threads.platform().stream()
            .filter(thread -> !Visibility.isOwnObject(thread))
            .map(ThreadFields::state)
            .toList());
  }

  /** Every state is a key. */
  public static Map<Thread.State, Integer> countStates(List<Thread.State> states) {
    Map<Thread.State, Integer> counts = new EnumMap<>(Thread.State.class);
    for (Thread.State state : Thread.State.values()) {
      counts.put(state, 0);
    }
    states.forEach(state -> counts.merge(state, 1, Integer::sum));
    return counts;
  }
}
