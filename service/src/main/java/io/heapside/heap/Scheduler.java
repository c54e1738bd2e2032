package io.heapside.heap;

import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one scan at a time. Requests that arrive meanwhile share the next one, never the running
 * one, so an answer is as fresh as its request.
 */
final class Scheduler implements AutoCloseable {
  private static final int POLL_MILLIS = 100;

  /** With no selection, it asks for the counts of all classes. */
  private record Request(
      HeapScanner scanner,
      List<Selection> selections,
      Duration maxPause,
      CompletableFuture<SharedScan> result) {

    boolean canShareWith(Request other) {
      return scanner == other.scanner && maxPause.equals(other.maxPause);
    }
  }

  private final ExecutorService thread =
      new ThreadPoolExecutor(
          0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), SidecarThread.factory("scan"));
  private final List<Request> waiting = new ArrayList<>();
  private final DutyBudget duty;
  private final ScanLog log;

  Scheduler(DutyBudget duty, ScanLog log) {
    this.duty = duty;
    this.log = log;
  }

  SharedScan scan(
      HeapScanner scanner,
      List<Selection> selections,
      Duration maxPause,
      BooleanSupplier callerLeft)
      throws ScanFailure {
    try {
      duty.check();
    } catch (Problem spent) {
      totals().refused(ScanTotals.Refusal.SCAN_DUTY);
      throw spent;
    }
    Request request = new Request(scanner, selections, maxPause, new CompletableFuture<>());
    synchronized (waiting) {
      waiting.add(request);
    }
    thread.execute(this::scanForWaiting);
    return await(request.result(), callerLeft);
  }

  ScanTotals totals() {
    return log.totals();
  }

  private SharedScan await(CompletableFuture<SharedScan> result, BooleanSupplier callerLeft)
      throws ScanFailure {
    boolean interrupted = false;
    while (true) {
      try {
        return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      } catch (TimeoutException e) {
        if ((interrupted || thread.isShutdown() || callerLeft.getAsBoolean())
            && result.cancel(false)) {
          throw new Problem(Problem.Kind.UNAVAILABLE, "The request ended before its scan did.");
        }
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Problem problem) {
          throw problem;
        }
        throw (ScanFailure) Objects.requireNonNull(e.getCause());
      }
    }
  }

  private List<Request> takeBatch() {
    synchronized (waiting) {
      waiting.removeIf(request -> request.result().isCancelled());
      List<Request> batch = new ArrayList<>();
      int room = ScanPlan.MAX_SELECTIONS;
      for (Request request : waiting) {
        if (request.canShareWith(waiting.get(0)) && request.selections().size() <= room) {
          batch.add(request);
          room -= request.selections().size();
        }
      }
      waiting.removeAll(batch);
      return batch;
    }
  }

  private void scanForWaiting() {
    List<Request> batch = takeBatch();
    if (batch.isEmpty()) {
      return;
    }
    try {
      duty.check();
    } catch (Problem spentMeanwhile) {
      batch.forEach(request -> request.result().completeExceptionally(spentMeanwhile));
      return;
    }
    HeapScanner scanner = batch.get(0).scanner();
    Instant started = Instant.now();
    long start = System.nanoTime();
    log.progressed(new ScanLog.Running(scanner.name(), started, batch.size(), 0));
    try {
      Scan scan = run(scanner, batch, started);
      Duration duration = ended(batch, started, start, scan.pause(), null);
      ScanCost cost =
          new ScanCost(scanner.name(), null, scan.pause(), duration, start, uncertain(scan));
      try (SharedScan shared = new SharedScan(scan, cost)) {
        for (Request request : batch) {
          if (!request.result().complete(shared.share())) {
            shared.close();
          }
        }
        scan.settle();
      }
    } catch (ScanFailure failure) {
      ended(batch, started, start, failure.pause(), failure.reason());
      batch.forEach(request -> request.result().completeExceptionally(failure));
    } finally {
      // Even if the heap is too full to say more, no request may wait for ever.
      batch.forEach(request -> request.result().completeExceptionally(ScanFailure.HEAP_FULL));
    }
  }

  private static long uncertain(Scan scan) {
    return scan.uncertain()
        + scan.tallies().stream()
            .filter(tally -> tally.type() == null)
            .mapToLong(Tally::count)
            .sum();
  }

  private Scan run(HeapScanner scanner, List<Request> batch, Instant started) throws ScanFailure {
    try {
      return scanner.scan(
          new ScanPlan(
              batch.stream().flatMap(request -> request.selections().stream()).toList(),
              batch.stream().anyMatch(request -> request.selections().isEmpty()),
              batch.get(0).maxPause()),
          marked -> {
            log.progressed(new ScanLog.Running(scanner.name(), started, batch.size(), marked));
            return !batch.stream().allMatch(request -> request.result().isCancelled());
          });
    } catch (RuntimeException | LinkageError e) {
      throw ScanFailure.of(e);
    } catch (OutOfMemoryError e) {
      throw ScanFailure.HEAP_FULL;
    }
  }

  private Duration ended(
      List<Request> batch, Instant started, long start, Duration pause, @Nullable String failure) {
    Duration duration = Duration.ofNanos(System.nanoTime() - start);
    duty.charge(duration);
    String engine = batch.get(0).scanner().name();
    log.ended(new ScanLog.Ended(engine, started, batch.size(), pause, duration, failure));
    return duration;
  }

  /** Waiting requests give up, which ends the running scan. */
  @Override
  public void close() {
    thread.shutdown();
  }
}
