package io.heapside.monitor;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

public final class Await {
  private Await() {}

  /** Repeats the assertions until they pass, for up to a minute. */
  public static void until(Runnable assertions) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError e) {
        if (System.nanoTime() > deadline) {
          throw e;
        }
        LockSupport.parkNanos(100_000_000);
      }
    }
  }
}
