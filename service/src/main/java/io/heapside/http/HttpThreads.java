package io.heapside.http;

import io.heapside.base.SidecarThread;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.util.thread.ExecutionStrategy;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * The threads of a server.
 *
 * <p>Before the selecting thread serves a request, Jetty has another thread relieve it, in case the
 * request blocks. That costs more than a cheap request does. So here the relief stands by for as
 * long as one request follows another, and takes over only when a tick has passed without one.
 * Jetty lets whichever thread is free first go on selecting.
 */
final class HttpThreads extends QueuedThreadPool {
  private static final long TICK_NANOS = 1_000_000;

  /** Slow requests come in bursts, and would each keep a probe waiting for a tick or two. */
  private static final int PROMPT_RELIEFS_AFTER_A_WAIT = 16;

  private final Map<Runnable, Relief> reliefs = new ConcurrentHashMap<>();

  HttpThreads(int maxThreads, int idleMillis) {
    super(maxThreads, 2, idleMillis, -1, null, null, SidecarThread.factory("http"));
    setStopTimeout(1_000);
  }

  @Override
  public boolean tryExecute(Runnable task) {
    if (!(task instanceof ExecutionStrategy)) {
      return super.tryExecute(task);
    }
    // Looked up first, since this must not allocate in a full heap.
    Relief relief = reliefs.get(task);
    return (relief != null ? relief : reliefs.computeIfAbsent(task, Relief::new)).request();
  }

  /** Of one selector. */
  private final class Relief implements Runnable {
    private final Runnable selecting;
    private boolean standingBy;
    private boolean progressed;
    private int promptReliefs;

    Relief(Runnable selecting) {
      this.selecting = selecting;
    }

    /** Whether a thread will go on selecting, should the caller not come back. */
    synchronized boolean request() {
      if (standingBy) {
        progressed = true;
        return true;
      }
      if (promptReliefs > 0) {
        promptReliefs--;
        return HttpThreads.super.tryExecute(selecting);
      }
      standingBy = HttpThreads.super.tryExecute(this);
      return standingBy;
    }

    @Override
    public void run() {
      do {
        LockSupport.parkNanos(TICK_NANOS);
      } while (keepsStandingBy());
      selecting.run();
    }

    private synchronized boolean keepsStandingBy() {
      standingBy = progressed;
      progressed = false;
      promptReliefs = standingBy ? 0 : PROMPT_RELIEFS_AFTER_A_WAIT;
      return standingBy;
    }
  }
}
