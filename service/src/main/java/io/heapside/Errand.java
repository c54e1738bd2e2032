package io.heapside;

import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.config.SetupException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Does what the application asks for on a thread of Heapside's. A scan then skips the work's stack,
 * and the caller's thread is left no thread local.
 */
final class Errand {
  private static final String NAME = "errand";

  private Errand() {}

  /** Waits through an interrupt, which stays pending. Throws only the JDK's exceptions. */
  static <T> T run(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, task -> new SidecarThread(NAME, task).start())
          .join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof SetupException || cause instanceof Problem) {
        throw new IllegalStateException(cause.getMessage(), cause.getCause());
      }
      throw new IllegalStateException("Heapside failed: " + cause, cause);
    }
  }

  static boolean runsOn(Thread sidecarThread) {
    return sidecarThread.getName().endsWith(NAME);
  }
}
