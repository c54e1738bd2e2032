package io.heapside.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The lines that a process writes to one stream. */
public final class Output {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  private final List<String> lines = new ArrayList<>();
  private int consumed;
  private boolean ended;

  Output(InputStream stream) {
    Thread reader = new Thread(() -> collect(stream), "host-output");
    reader.setDaemon(true);
    reader.start();
  }

  /** Waits for the next line that contains {@code text}. Each line is matched at most once. */
  public synchronized String await(String text) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    do {
      while (consumed < lines.size()) {
        String line = lines.get(consumed++);
        if (line.contains(text)) {
          return line;
        }
      }
    } while (awaitMore(deadline));
    throw new AssertionError("No line with '" + text + "' in:\n" + this);
  }

  /** Every line so far. */
  public synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  @Override
  public String toString() {
    return String.join("\n", lines());
  }

  synchronized void awaitEnd() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!ended) {
      if (!awaitMore(deadline)) {
        throw new AssertionError("The stream is still open after:\n" + this);
      }
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private boolean awaitMore(long deadline) {
    long left = deadline - System.nanoTime();
    if (ended || left <= 0) {
      return false;
    }
    try {
      TimeUnit.NANOSECONDS.timedWait(this, left);
      return true;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void collect(InputStream stream) {
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        add(line);
      }
    } catch (IOException e) {
      add("(" + e + ")");
    }
    synchronized (this) {
      ended = true;
      notifyAll();
    }
  }

  private synchronized void add(String line) {
    lines.add(line);
    notifyAll();
  }
}
