package io.heapside.bench.shapes;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A client that keeps a server at work, on a thread of its own, until it is closed. */
final class Load implements AutoCloseable {
  /** One request, or several. */
  interface Round {
    /** Returns how many were answered. */
    int run(long number) throws IOException, InterruptedException;
  }

  private final long start = System.nanoTime();
  private final AtomicLong answered = new AtomicLong();
  private final Thread thread;
  private volatile @Nullable IOException failure;

  Load(Round round) {
    thread = new Thread(() -> repeat(round), "load");
    thread.setDaemon(true);
    thread.start();
  }

  private void repeat(Round round) {
    try {
      for (long number = 0; ; number++) {
        answered.addAndGet(round.run(number));
      }
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException closed) {
      // That is how it ends.
    }
  }

  /** Requests a second so far. Throws if any has failed. */
  double rate() throws IOException {
    if (failure != null || answered.get() == 0) {
      throw new IOException("The server did not answer its load", failure);
    }
    return answered.get() * 1e9 / (System.nanoTime() - start);
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
