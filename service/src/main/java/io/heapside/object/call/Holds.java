package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.object.Handles;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Keeps objects, and their ids, usable for a time. They hang from Heapside's own objects, so scans
 * do not count them as live.
 */
public final class Holds implements AutoCloseable {
  public static final int MAX_PINS = 1000;
  public static final int MAX_RESULTS = 1000;
  private static final Duration SWEEP_PERIOD = Duration.ofMillis(500);

  private record Hold(Supplier<Object> object, long expiresAt) {}

  private final Map<String, Hold> pins = new LinkedHashMap<>();
  private final Map<String, Hold> results = new LinkedHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, SidecarThread.factory("holds"));
  private final Handles handles;
  private boolean sweepScheduled;

  public Holds(Handles handles) {
    this.handles = handles;
    timer.setKeepAliveTime(5, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
  }

  /** Holds the object strongly, and returns its id. Pinning again sets a new time. */
  public synchronized String pin(Object object, Duration time) {
    String id = handles.idOf(object);
    if (pins.size() >= MAX_PINS && !pins.containsKey(id)) {
      throw new Problem(
          Problem.Kind.CONFLICT,
          MAX_PINS + " objects are pinned already. Unpin one, or wait until a pin expires.");
    }
    put(pins, id, new Hold(() -> object, System.nanoTime() + time.toNanos()));
    return id;
  }

  /** Holds a result softly, so that a run of large ones cannot fill the heap. Returns its id. */
  public synchronized String keepResult(Object object, Duration time) {
    String id = handles.idOf(object);
    put(
        results,
        id,
        new Hold(new SoftReference<>(object)::get, System.nanoTime() + time.toNanos()));
    if (results.size() > MAX_RESULTS) {
      remove(results, results.keySet().iterator().next());
    }
    return id;
  }

  /** Ends any hold on the object, as a pin or as a result, and returns its id. */
  public synchronized String release(Object object) {
    String id = handles.idOf(object);
    remove(pins, id);
    remove(results, id);
    return id;
  }

  private void put(Map<String, Hold> holds, String id, Hold hold) {
    holds.remove(id);
    holds.put(id, hold);
    handles.setLasting(id, true);
    scheduleSweep();
  }

  private void remove(Map<String, Hold> holds, String id) {
    holds.remove(id);
    handles.setLasting(id, pins.containsKey(id) || results.containsKey(id));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A sweep that fails schedules the next.
  private void scheduleSweep() {
    if (!sweepScheduled && !(pins.isEmpty() && results.isEmpty())) {
      timer.schedule(this::sweep, SWEEP_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
      sweepScheduled = true;
    }
  }

  private synchronized void sweep() {
    sweepScheduled = false;
    try {
      expire(pins);
      expire(results);
    } finally {
      scheduleSweep();
    }
  }

  /** Reading a soft reference also marks it as in use, so that only a full heap clears it. */
  private void expire(Map<String, Hold> holds) {
    long now = System.nanoTime();
    holds.entrySet().stream()
        .filter(e -> now - e.getValue().expiresAt() >= 0 || e.getValue().object().get() == null)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(id -> remove(holds, id));
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    pins.clear();
    results.clear();
  }
}
