package io.heapside;

import io.heapside.base.PlainThreads;
import io.heapside.base.SidecarThread;
import io.heapside.config.Options;
import io.heapside.jni.NativeLibrary;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The sidecars that run in this JVM. They share the private loader and the native library. */
final class Sidecars {
  private static final Duration THREADS_END_WITHIN = Duration.ofSeconds(3);

  /** Who started a sidecar, and so may stop it. */
  enum Owner {
    OPERATOR,
    APPLICATION
  }

  private final Map<Sidecar, Owner> running = new LinkedHashMap<>();
  private int borrowers;

  synchronized Sidecar start(Options options, Owner owner) {
    try {
      Sidecar sidecar = new Sidecar(options);
      running.put(sidecar, owner);
      return sidecar;
    } finally {
      releaseIfUnused();
    }
  }

  synchronized Optional<Sidecar> any() {
    return running.keySet().stream().findFirst();
  }

  synchronized void stop(Sidecar sidecar) {
    if (running.remove(sidecar) != null) {
      sidecar.close();
      releaseIfUnused();
    }
  }

  /** Returns whether there was any. */
  synchronized boolean stopAllOf(Owner owner) {
    List<Sidecar> owned =
        running.keySet().stream().filter(sidecar -> running.get(sidecar) == owner).toList();
    owned.forEach(this::stop);
    return !owned.isEmpty();
  }

  /** For work that uses the native library with no sidecar. */
  <T> T withLibraryKept(Supplier<T> work) {
    synchronized (this) {
      borrowers++;
    }
    try {
      return work.get();
    } finally {
      synchronized (this) {
        borrowers--;
        releaseIfUnused();
      }
    }
  }

  /** A thread that is stuck in an admin's call may yet use JVMTI, so then the next stop does it. */
  private void releaseIfUnused() {
    if (running.isEmpty() && borrowers == 0 && awaitThreads()) {
      NativeLibrary.releaseEnvironments();
    }
  }

  private static boolean awaitThreads() {
    long deadline = System.nanoTime() + THREADS_END_WITHIN.toNanos();
    try {
      for (List<Thread> left = workers(); !left.isEmpty(); left = workers()) {
        long patience = deadline - System.nanoTime();
        if (patience <= 0) {
          return false;
        }
        TimeUnit.NANOSECONDS.timedJoin(left.get(0), patience);
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** An errand reaches the library only through this class, and may be waiting for its lock. */
  private static List<Thread> workers() {
    return PlainThreads.all().stream()
        .filter(thread -> thread instanceof SidecarThread && !Errand.runsOn(thread))
        .toList();
  }
}
