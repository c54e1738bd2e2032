package io.heapside.bench.soak;

import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Api;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** One host's share of the soak. */
final class Leg {
  private static final int VISITORS = 3;
  private static final int LONE_HANGUPS = 10;
  private static final int MOST_IDLE_VISITS = 30;
  private static final int REAPING_SECONDS = 20;

  /** After which percentages of the snapshots the gauges are read. */
  private static final List<Integer> EARLY = List.of(30, 35, 40);

  private static final List<Integer> LATE = List.of(90, 95, 100);

  private final Host host;
  private final Consumer<String> faults;
  private final ScanCounter scans;
  private final List<Visitor> visitors = new ArrayList<>();

  Leg(Subject subject, Consumer<String> faults) {
    this.host = subject.host();
    this.faults = faults;
    scans = new ScanCounter(subject.api(), faults);
    for (int seed = 0; seed < VISITORS; seed++) {
      visitors.add(new Visitor(subject.api(), seed, faults));
    }
  }

  ScanCounter scans() {
    return scans;
  }

  /** Returns a cell for each gauge. A crash or a hang is an IOException. */
  List<String> run(int snapshots) throws IOException, InterruptedException {
    List<Map<Gauge, Double>> early = window(EARLY, snapshots);
    List<Map<Gauge, Double>> late = window(LATE, snapshots);
    if (host.number("unloaded") == 0) {
      faults.accept("no class was unloaded: the leg was too short to prove anything");
    }
    List<String> cells = new ArrayList<>();
    for (Gauge gauge : Gauge.ALL) {
      Samples before = Samples.of(early, readings -> readings.getOrDefault(gauge, Double.NaN), "");
      Samples after = Samples.of(late, readings -> readings.getOrDefault(gauge, Double.NaN), "");
      if (after.median() - before.median() > gauge.allowance()) {
        faults.accept("growth in %s: from %s to %s".formatted(gauge.name(), before, after));
      }
      cells.add(Samples.format(before.median()) + " to " + Samples.format(after.median()));
    }
    return cells;
  }

  private List<Map<Gauge, Double>> window(List<Integer> percentages, int snapshots)
      throws IOException, InterruptedException {
    List<Map<Gauge, Double>> window = new ArrayList<>();
    for (int percentage : percentages) {
      visitUntil(snapshots * percentage / 100);
      abandonAlone();
      // A scan holds every loaded class, so the collection in the rest must come after the last.
      scans.awaitNone();
      host.tell("rest");
      checkChildrenAreReaped();
      Map<Gauge, Double> readings = new HashMap<>();
      for (Gauge gauge : Gauge.ALL) {
        readings.put(gauge, gauge.reader().read(host));
      }
      window.add(readings);
      host.tell("resume");
    }
    return window;
  }

  /** A scan is cancelled only when nobody shares it, which among several visitors is rare. */
  private void abandonAlone() throws IOException, InterruptedException {
    for (int i = 0; i < LONE_HANGUPS; i++) {
      visitors.get(0).abandonHistogram();
    }
    scans.update();
  }

  private void visitUntil(int snapshots) throws IOException, InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Callable<Boolean>> tours = new ArrayList<>();
      visitors.forEach(visitor -> tours.add(() -> tour(visitor, snapshots)));
      for (Future<Boolean> tour : threads.invokeAll(tours)) {
        if (!tour.get()) {
          throw new IOException(MOST_IDLE_VISITS + " requests in a row led to no snapshot");
        }
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } finally {
      threads.shutdown();
    }
  }

  /** Returns false if snapshots have stopped coming. */
  private boolean tour(Visitor visitor, int snapshots) throws IOException, InterruptedException {
    int idleVisits = 0;
    for (int done = scans.update(); done < snapshots && idleVisits < MOST_IDLE_VISITS; ) {
      try {
        visitor.visit();
      } catch (Api.Refusal refusal) {
        faults.accept("refused request: " + refusal.getMessage());
      }
      int before = done;
      done = scans.update();
      idleVisits = done == before ? idleVisits + 1 : 0;
    }
    return idleVisits < MOST_IDLE_VISITS;
  }

  private void checkChildrenAreReaped() throws InterruptedException {
    for (int tries = 0; tries < 10 * REAPING_SECONDS; tries++) {
      Thread.sleep(100);
      if (host.process().children().findAny().isEmpty()) {
        return;
      }
    }
    faults.accept("zombie or stray child: " + host.process().children().toList());
  }
}
