package io.heapside.retention;

import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.heap.Graphs;
import io.heapside.heap.ScanCost;
import io.heapside.heap.ScanOptions;
import io.heapside.heap.graph.WorkFiles;
import io.heapside.object.Inspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the latest analysis, and lets one request at a time work on it, on the request's thread.
 * Its files are closed only under the same lock, so never while they are read.
 */
public final class Analyses implements AutoCloseable {
  private static final int POLL_MILLIS = 100;

  /** For the tables of classes, roots and holders in an application of usual size. */
  private static final long JAVA_HEAP_NEEDED = 8 * HeapUse.MIB;

  /** For a weak reference and a map entry. */
  private static final long BYTES_PER_SUBJECT = 120;

  private static final int RECENT_IDS = 10_000;

  /**
   * A result, and what it cost.
   *
   * @param byPosition whether only a replay ties the request's object to the node it is about
   */
  public record Answer<T>(T result, ScanCost cost, boolean byPosition) {}

  private final ReentrantLock lock = new ReentrantLock(true);
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, SidecarThread.factory("analysis-expiry"));
  private final Graphs graphs;
  private final Inspector inspector;
  private final Duration keep;
  private @Nullable Analysis current;
  private @Nullable Future<?> expiry;
  private long lastUsed;
  private volatile boolean closed;

  /** An analysis is released when nobody has used it for {@code keep}. */
  public Analyses(Graphs graphs, Inspector inspector, Duration keep) {
    this.graphs = graphs;
    this.inspector = inspector;
    this.keep = keep;
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(1, TimeUnit.MINUTES);
    timer.allowCoreThreadTimeOut(true);
  }

  /** The result must not refer to the inquiry, which is closed on return. */
  public <T> Answer<T> answer(
      Need need, ScanOptions options, boolean admin, Function<Inquiry, T> report) {
    long arrival = System.nanoTime();
    acquire(options);
    try {
      HeapUse.requireRoom(JAVA_HEAP_NEEDED + BYTES_PER_SUBJECT * need.instances().size());
      // A scan that began while this request waited is as fresh as the request.
      ScanOptions waited = options.waited(System.nanoTime() - arrival);
      Analysis analysis = analysisFor(need, waited, !options.maxAge().isZero());
      try (Graphs.Work work = graphs.begin(options);
          Inquiry inquiry = new Inquiry(analysis, need, inspector, admin, work)) {
        return new Answer<>(report.apply(inquiry), inquiry.cost(), inquiry.isSubjectByPosition());
      } catch (Problem problem) {
        if (WorkFiles.isNoRoom(problem)) {
          release();
        }
        throw problem;
      }
    } finally {
      try {
        scheduleExpiry();
      } finally {
        lock.unlock();
      }
    }
  }

  private void acquire(ScanOptions options) {
    try {
      while (!closed && !lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (options.callerLeft().getAsBoolean()) {
          throw ended();
        }
      }
    } catch (InterruptedException e) {
      throw ended();
    }
    if (!lock.isHeldByCurrentThread()) {
      throw ended();
    }
  }

  private static Problem ended() {
    return new Problem(Problem.Kind.UNAVAILABLE, "The request ended before its analysis began.");
  }

  private Analysis analysisFor(Need need, ScanOptions options, boolean mayGuess) {
    Analysis last = current;
    Object subject = need.subject();
    if (need.nodeKey() != null) {
      if (last == null || !need.nodeKey().startsWith(last.serial + "-")) {
        throw new Problem(
            Problem.Kind.GONE,
            "The analysis that this node came from has expired, or a newer one has replaced it."
                + " Pass the object's id, or start again from the top.");
      }
      return last;
    }
    if (last != null
        && options.accepts(last.cost)
        && (last.hasDigests || !need.digests())
        && knowsEnough(last.known, need, mayGuess)) {
      return last;
    }
    graphs.checkDuty();
    release();
    // With the objects that callers have seen lately, their next questions need no new scan.
    List<Object> subjects = new ArrayList<>(inspector.handles().recent(RECENT_IDS));
    subjects.addAll(need.instances());
    if (subject != null) {
      subjects.add(subject);
    }
    Object[] all = subjects.toArray();
    Graphs.Scanned scanned = graphs.export(all, need.digests(), options);
    current = new Analysis(scanned, all, need.digests(), graphs.files(), inspector.loaders());
    return current;
  }

  private static boolean knowsEnough(KnownNodes known, Need need, boolean mayGuess) {
    Object subject = need.subject();
    return (subject == null
            || (mayGuess ? known.likelyNodeOf(subject) : known.exactNodeOf(subject)).isPresent())
        && need.instances().stream().allMatch(object -> known.exactNodeOf(object).isPresent());
  }

  private void scheduleExpiry() {
    lastUsed = System.nanoTime();
    if (expiry != null) {
      expiry.cancel(false);
    }
    if (closed || keep.isZero()) {
      release();
    } else if (current != null) {
      expiry = timer.schedule(this::expire, keep.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private void expire() {
    lock.lock();
    try {
      if (closed || System.nanoTime() - lastUsed >= keep.toNanos()) {
        release();
      }
    } finally {
      lock.unlock();
    }
  }

  private void release() {
    if (current != null) {
      current.close();
      current = null;
    }
  }

  /** Waits for a request that is at work. */
  @Override
  public void close() {
    closed = true;
    expire();
    timer.shutdownNow();
  }
}
