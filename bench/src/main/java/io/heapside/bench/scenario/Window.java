package io.heapside.bench.scenario;

import io.heapside.bench.rig.Host;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** A stretch of a busy host's life, of four seconds or as long as a reply took. */
record Window(double seconds, double operations, double stallMs, List<Long> collectionsMs) {
  static final double SECONDS = 4;

  double rate() {
    return operations / seconds;
  }

  /** A window that has begun. */
  static final class Open {
    private final Host host;
    private final double operationsAtStart;
    private final long start;

    Open(Host host) throws IOException, InterruptedException {
      this.host = host;
      host.tell("pauses");
      host.tell("stall");
      operationsAtStart = host.number("operations");
      start = System.nanoTime();
    }

    Window close() throws IOException, InterruptedException {
      Thread.sleep((long) Math.max(0, 1000 * (SECONDS - seconds())));
      double operations = host.number("operations") - operationsAtStart;
      return new Window(
          seconds(),
          operations,
          host.number("stall"),
          Pattern.compile("\\d+")
              .matcher(host.tell("pauses"))
              .results()
              .map(match -> Long.valueOf(match.group()))
              .toList());
    }

    private double seconds() {
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
