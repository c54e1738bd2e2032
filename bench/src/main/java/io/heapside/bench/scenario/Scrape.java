package io.heapside.bench.scenario;

import io.heapside.bench.app.GaugeApp;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The time of one scrape with 20 watches, beside jmx_exporter with the same series. */
public record Scrape(Lab lab, Report report, int runs, int seconds) implements Scenario {
  private static final String WATCH =
      "  - {name: g%d, class: GaugeApp.Pool, value: 'gauges[%1$d]', labels: {pool: name}}\n";
  private static final String RULES =
      """
      includeObjectNames: ['bench:*']
      rules:
        - {pattern: 'bench<pool=(\\w+)><>(g\\d+)', name: watch_$2, labels: {pool: $1}, type: GAUGE, cache: true}
      """;

  /** The first of the times is that of the warm-up. */
  private record Lane(String name, Subject subject, List<Double> times) {
    Samples warm() {
      return new Samples(times.subList(1, times.size()), "ms");
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    StringBuilder watches = new StringBuilder("watches:\n");
    Set<String> expected = new HashSet<>();
    for (int gauge = 0; gauge < GaugeApp.GAUGES; gauge++) {
      watches.append(WATCH.formatted(gauge));
      for (int pool = 0; pool < GaugeApp.POOLS; pool++) {
        expected.add(
            "watch_g%d{pool=\"p%d\"} %d.0".formatted(gauge, pool, GaugeApp.valueOf(pool, gauge)));
      }
    }
    Targets targets = new Targets();
    Table details =
        new Table("Tool", "Series, with the JVM's", "First " + 2 * seconds + " s", "Warm");
    try (Subject heapside = host(Tool.HEAPSIDE_WATCHING, watches.toString());
        Subject exporter = host(Tool.JMX_EXPORTER, RULES)) {
      Lane ours = new Lane("Heapside", heapside, new ArrayList<>());
      Lane theirs = new Lane("jmx_exporter", exporter, new ArrayList<>());
      for (int i = 0; i < 100 && !holdsAll(heapside.api().text("/metrics"), expected); i++) {
        Thread.sleep(200);
      }
      for (int run = 0; run <= runs; run++) {
        report.progress(run == 0 ? "warm-up: scrape" : "run " + run + ": scrape");
        for (Lane lane : List.of(ours, theirs)) {
          lane.times().add(medianMs(lane, expected, run == 0 ? 2 * seconds : seconds));
        }
      }
      targets.atMost("A scrape of 20 watches", ours.warm(), theirs.name(), theirs.warm(), 2);
      for (Lane lane : List.of(ours, theirs)) {
        long series =
            lane.subject()
                .api()
                .text("/metrics")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .count();
        details.row(lane.name(), series, Samples.format(lane.times().get(0)) + " ms", lane.warm());
      }
    }
    report.print("## Scrape");
    report.print(targets);
    report.print(details);
  }

  private Subject host(Tool tool, String config) throws IOException, InterruptedException {
    Files.writeString(lab.configOf(tool), config);
    return lab.start(tool, lab.jdk(), Lab.REFERENCE_FLAGS, GaugeApp.class);
  }

  private static boolean holdsAll(String scrape, Set<String> expected) {
    return scrape.lines().filter(expected::contains).distinct().count() == expected.size();
  }

  private static double medianMs(Lane lane, Set<String> expected, int seconds)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
      String scrape = lane.subject().api().text("/metrics");
      times.add((double) (System.nanoTime() - start) / 1e6);
      if (!holdsAll(scrape, expected)) {
        throw new IOException(lane.name() + " lacks a series, or has a wrong value:\n" + scrape);
      }
    }
    return new Samples(times, "ms").median();
  }
}
