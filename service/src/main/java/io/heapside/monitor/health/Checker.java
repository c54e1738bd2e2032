package io.heapside.monitor.health;

import io.heapside.base.Log;
import io.heapside.base.SidecarThread;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs checks in turn, again and again, on a thread that outlives a full heap. */
public final class Checker implements AutoCloseable {
  private final Check[] checks;
  private final Supplier<Duration> rest;
  private final Runnable afterEachRound;
  private final Thread thread;
  private boolean hasComplained;
  private volatile boolean isClosed;

  /**
   * @param rest how long to wait after each round; it must not allocate
   * @param afterEachRound if it throws, the next round still comes
   */
  public Checker(
      String name, List<Check> checks, Supplier<Duration> rest, Runnable afterEachRound) {
    this.checks = checks.toArray(Check[]::new);
    this.rest = rest;
    this.afterEachRound = afterEachRound;
    thread = new SidecarThread(name, this::work);
  }

  public void start() {
    if (checks.length > 0) {
      thread.start();
    }
  }

  private void work() {
    while (!isClosed) {
      for (Check check : checks) {
        try {
          run(check);
        } catch (OutOfMemoryError e) {
          // The last result stands until it is stale.
        }
      }
      try {
        afterEachRound.run();
      } catch (RuntimeException | OutOfMemoryError e) {
        // The system had no thread or memory to give, and may have by the next round.
      }
      // Some hosts interrupt every thread that they find, after which parking would not wait.
      Thread.interrupted();
      LockSupport.parkNanos(rest.get().toNanos());
    }
  }

  private void run(Check check) {
    try {
      check.run();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      check.broke();
      if (!hasComplained) {
        hasComplained = true;
        Log.line("the health check " + check.name() + " failed with " + e.getClass().getName());
      }
    }
  }

  @Override
  public void close() {
    isClosed = true;
    LockSupport.unpark(thread);
  }
}
