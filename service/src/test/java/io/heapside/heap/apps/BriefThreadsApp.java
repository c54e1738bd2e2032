package io.heapside.heap.apps;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Starts threads that end at once, as fast as it can. */
public final class BriefThreadsApp {
  private BriefThreadsApp() {}

  public static void main(String[] args) throws InterruptedException {
    while (true) {
      var threads =
          Stream.generate(() -> new Thread(() -> LockSupport.parkNanos(1_000_000)))
              .limit(20)
              .toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }
}
