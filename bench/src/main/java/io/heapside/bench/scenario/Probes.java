package io.heapside.bench.scenario;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.Rare;
import io.heapside.bench.report.Limits;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.rig.Api;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.locks.LockSupport;

/** How long a probe waits while 30 clients poll and dominators are being computed. */
public record Probes(Lab lab, Report report, int runs, int seconds) implements Scenario {
  private static final int POLLERS = 30;
  private static final int POLL_REST_MILLIS = 100;
  private static final long PROBE_GAP_NANOS = 10_000_000;
  private static final List<String> POLLED =
      List.of(
          "/heap/histogram?limit=20&maxPause=1m",
          "/heap/instances?maxPause=1m&class=" + Rare.class.getName(),
          "/jvm");

  private record Turn(Samples waits, double longestPauseMs) {
    double percentile(double share) {
      return waits.values().get((int) Math.ceil(share * waits.values().size()) - 1);
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    List<Turn> turns = new ArrayList<>();
    Table details = new Table("Probes", "Median", "p99.9", "Slowest", "Longest pause of a scan");
    for (int run = 1; run <= runs; run++) {
      report.progress("run " + run + ": probes");
      try (Subject subject = lab.reference(Tool.HEAPSIDE)) {
        Turn turn = turn(subject.api());
        turns.add(turn);
        details.row(
            turn.waits().values().size(),
            ms(turn.percentile(0.5)),
            ms(turn.percentile(0.999)),
            ms(turn.percentile(1)),
            ms(turn.longestPauseMs()));
      }
    }
    Limits limits = new Limits();
    limits.atMost(
        "A probe's wait beyond the scan's pause",
        Samples.of(turns, turn -> turn.percentile(0.999) - turn.longestPauseMs(), "ms"),
        "p99.9, less the longest pause",
        50);
    report.print("## Probes");
    report.print(limits);
    report.print(details);
  }

  private Turn turn(Api api) throws IOException, InterruptedException {
    URI address = URI.create(api.url());
    for (int i = 0; i < 200; i++) {
      probe(address);
    }
    DoubleAccumulator pause = new DoubleAccumulator(Math::max, 0);
    long end = System.nanoTime() + 4L * seconds * 1_000_000_000L;
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      Future<?> analyses =
          clients.submit(
              repeating(api, "/heap/dominators?maxPause=1m", pause, () -> System.nanoTime() > end));
      List<Future<?>> all = new ArrayList<>(List.of(analyses));
      for (int i = 0; i < POLLERS; i++) {
        all.add(
            clients.submit(repeating(api, POLLED.get(i % POLLED.size()), pause, analyses::isDone)));
      }
      List<Future<Double>> probes = new ArrayList<>();
      // Each has a thread, so that a slow probe neither hides nor delays the next.
      for (long due = System.nanoTime(); !analyses.isDone(); due += PROBE_GAP_NANOS) {
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        long start = due;
        probes.add(
            clients.submit(
                () -> {
                  probe(address);
                  return (double) (System.nanoTime() - start) / 1e6;
                }));
      }
      List<Double> waits = new ArrayList<>();
      for (Future<Double> each : probes) {
        waits.add(each.get());
      }
      for (Future<?> client : all) {
        client.get();
      }
      return new Turn(new Samples(waits, "ms"), pause.get());
    } catch (ExecutionException e) {
      throw new IOException("A client failed: " + e.getCause(), e);
    } finally {
      clients.shutdownNow();
    }
  }

  private static Callable<Boolean> repeating(
      Api api, String path, DoubleAccumulator pause, Callable<Boolean> isDone) {
    return () -> {
      do {
        JsonNode reply = api.get(path);
        pause.accumulate(reply.at("/scan/pauseMs").asDouble());
        Thread.sleep(POLL_REST_MILLIS);
      } while (!isDone.call());
      return true;
    };
  }

  /** As a kubelet does it: a new connection, and no token. */
  private static void probe(URI address) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket.setSoTimeout(60_000);
      socket
          .getOutputStream()
          .write(
              "GET /health/live HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
                  .getBytes(US_ASCII));
      String reply = new String(socket.getInputStream().readAllBytes(), US_ASCII);
      if (!reply.startsWith("HTTP/1.1 200") || !reply.contains("\"UP\"")) {
        throw new IOException("A probe got " + reply);
      }
    }
  }

  private static String ms(double millis) {
    return Samples.format(millis) + " ms";
  }
}
