package io.heapside.monitor.threads;

import io.heapside.jni.Threads;
import io.heapside.object.threads.VirtualThreads;
import java.util.List;
import java.util.function.Supplier;

/**
 * The repeated search for deadlocks. It starts from every platform thread each time, but lists
 * virtual threads, of which there can be very many, only as often as a small share of a core
 * allows.
 */
public final class DeadlockSearch implements Supplier<List<Deadlock>> {
  private static final long REST_PER_WORK = 4000;
  private static final long LONGEST_REST_NANOS = 120_000_000_000L;
  private static final long SLOW_NANOS = 200_000_000;

  private List<Thread> suspects = List.of();
  private long nextListingAt = System.nanoTime();

  @Override
  public List<Deadlock> get() {
    long start = System.nanoTime();
    if (start - nextListingAt >= 0) {
      List<Thread> virtual = VirtualThreads.list(ThreadCensus.virtualLimit());
      suspects = virtual.stream().filter(WaitGraph::wantsLock).toList();
      // Listing a few costs mostly the first use of the code, which says nothing of the next.
      long took = System.nanoTime() - start;
      long work = took < SLOW_NANOS ? Math.min(took, 1000L * virtual.size()) : took;
      nextListingAt = start + Math.min(work * REST_PER_WORK, LONGEST_REST_NANOS);
    }
    List<Deadlock> found = new WaitGraph(Threads.platform()).deadlocks(suspects);
    suspects = found.stream().flatMap(deadlock -> deadlock.threads().stream()).toList();
    return found;
  }
}
