package io.heapside.monitor.watch;

import io.heapside.base.Log;
import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.config.Options;
import io.heapside.heap.Heap;
import io.heapside.heap.Instances;
import io.heapside.heap.ScanCost;
import io.heapside.heap.ScanOptions;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.Selection;
import io.heapside.jni.NativeLibrary;
import io.heapside.monitor.watch.Status.State;
import io.heapside.object.Inspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps every {@link Source} up to date, with one scan for all of them now and then. */
final class Finder implements AutoCloseable {
  private static final int MAX_HELD_OF_A_CLASS = 10_000;
  private static final int MAX_HELD = 100_000;
  private static final long FIRST_REST = Duration.ofSeconds(1).toNanos();
  private static final long HURRIED_REST = Duration.ofSeconds(10).toNanos();

  private final Map<Target, Source> sources = new LinkedHashMap<>();
  private final Heap heap;
  private final Inspector inspector;
  private final Options options;
  private volatile @Nullable Thread thread;
  private volatile @Nullable ScanCost lastScan;
  private volatile boolean isHurried;
  private volatile boolean isClosed;

  Finder(Heap heap, Inspector inspector, Options options) {
    this.heap = heap;
    this.inspector = inspector;
    this.options = options;
  }

  /** Only before the start. */
  Source sourceOf(Target target) {
    return sources.computeIfAbsent(target, Source::new);
  }

  /** With no source, it starts no thread. */
  void start(Runnable afterEachRound) {
    if (!sources.isEmpty()) {
      Thread started = new SidecarThread("watches", () -> work(afterEachRound));
      thread = started;
      started.start();
    }
  }

  /** Asks for the next round early: a condition may fail only for want of newer instances. */
  void hurry() {
    isHurried = true;
    LockSupport.unpark(thread);
  }

  @Nullable ScanCost lastScan() {
    return lastScan;
  }

  private void work(Runnable afterEachRound) {
    long interval = options.watchInterval().toNanos();
    // An application makes most of its long-lived objects as it starts, so the rests grow.
    long rest = Math.min(FIRST_REST, interval);
    while (!isClosed) {
      long start = System.nanoTime();
      try {
        lookAtAll();
        afterEachRound.run();
      } catch (OutOfMemoryError e) {
        // What was found before stays in use, and the scan's age shows it.
      }
      long end = System.nanoTime();
      isHurried = false;
      // Half of the duty is left for people.
      long least = (long) ((double) workIn(start, end) * (2 / options.scanDuty() - 1));
      restFrom(end, least, rest);
      rest = rest > interval / 2 ? interval : 2 * rest;
    }
  }

  /** Without the wait for other people's scans, if that is known. */
  private long workIn(long start, long end) {
    ScanCost scan = lastScan;
    return scan != null && scan.startedAt() - start >= 0
        ? scan.duration().toNanos()
        : Math.min(end - start, options.maxPause().toNanos());
  }

  private void restFrom(long start, long least, long usual) {
    while (!isClosed) {
      long rest = Math.max(least, isHurried ? Math.min(usual, HURRIED_REST) : usual);
      long left = rest - (System.nanoTime() - start);
      if (left <= 0) {
        return;
      }
      Thread.interrupted();
      LockSupport.parkNanos(left);
    }
  }

  private void lookAtAll() {
    Map<Source, List<Class<?>>> toScan = new LinkedHashMap<>();
    for (Source source : sources.values()) {
      Target target = source.target;
      try {
        NativeLibrary.require();
        List<Class<?>> classes = inspector.classes().find(target.className(), target.loader());
        if (target.staticField() == null) {
          toScan.put(source, classes);
        } else {
          source.foundStatic(classes, inspector.model().reader(false));
        }
      } catch (Problem problem) {
        State state = problem.kind() == Problem.Kind.NOT_FOUND ? State.PENDING : State.FAILED;
        source.notFound(new Status(state, problem.detail()));
      }
    }
    long holding = toScan.keySet().stream().filter(source -> !source.target.isCountOnly()).count();
    long limit = Math.min(MAX_HELD_OF_A_CLASS, MAX_HELD / Math.max(1, holding));
    List<Map.Entry<Source, List<Class<?>>>> all = new ArrayList<>(toScan.entrySet());
    for (int i = 0; i < all.size(); i += ScanPlan.MAX_SELECTIONS) {
      scan(all.subList(i, Math.min(all.size(), i + ScanPlan.MAX_SELECTIONS)), limit);
    }
  }

  private void scan(List<Map.Entry<Source, List<Class<?>>>> batch, long limit) {
    List<Selection> selections = new ArrayList<>();
    for (Map.Entry<Source, List<Class<?>>> entry : batch) {
      Target target = entry.getKey().target;
      selections.add(
          new Selection(entry.getValue(), target.subclasses(), target.isCountOnly() ? 0 : limit));
    }
    String refusal;
    try {
      List<Instances> found =
          heap.instances(
              selections,
              new ScanOptions(options.engine(), options.maxPause(), Duration.ZERO, () -> isClosed));
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).getKey().scanned(batch.get(i).getValue(), found.get(i), limit);
      }
      lastScan = found.get(0).cost();
      return;
    } catch (Problem problem) {
      refusal = problem.detail();
    } catch (OutOfMemoryError e) {
      refusal = "The Java heap has no room left.";
    } catch (RuntimeException e) {
      refusal = "Heapside failed with " + e.getClass().getName() + ".";
      Log.line("a background scan failed with " + e.getClass().getName());
    }
    for (Map.Entry<Source, List<Class<?>>> entry : batch) {
      entry.getKey().refused(refusal);
    }
  }

  @Override
  public void close() {
    isClosed = true;
    LockSupport.unpark(thread);
  }
}
