package io.heapside.http;

import io.heapside.base.Problem;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/**
 * Bounds the requests in progress. Each kind has its own slots, and together they are fewer than
 * the server's threads, so no kind starves another, and probes and refusals always find a thread.
 */
final class CallSlots {
  static final int HEAP_CALLS = 40;
  static final int METRICS_CALLS = 32;
  static final int FILE_CALLS = 16;
  static final int ALL = HEAP_CALLS + METRICS_CALLS + FILE_CALLS;

  private final Semaphore heap = new Semaphore(HEAP_CALLS);
  private final Semaphore metrics = new Semaphore(METRICS_CALLS);
  private final Semaphore files = new Semaphore(FILE_CALLS);

  /** Runs the handler, or refuses at once with 429. */
  void handle(Route route, Route.Handler handler, Call call) throws IOException {
    if (route.path().startsWith("/health/")) {
      handler.handle(call);
      return;
    }
    Semaphore slots =
        switch (route.access()) {
          case NONE -> files;
          case METRICS -> metrics;
          case READ, ADMIN -> heap;
        };
    if (!slots.tryAcquire()) {
      throw new Problem(
              Problem.Kind.TOO_MANY_REQUESTS,
              "Too many requests of this kind are being served already. Try again shortly.")
          .with(Problem.RETRY_AFTER_SECONDS, 1);
    }
    try {
      handler.handle(call);
    } finally {
      slots.release();
    }
  }
}
