package io.heapside.bench.scenario;

import io.heapside.bench.app.AccountApp;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.rig.Wrk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Requests a second on the routes that scan nothing. Each tool has a host of its own. */
public record Requests(Lab lab, Report report, int runs, int seconds) implements Scenario {
  private static final int DEPOSIT = 1000;
  private static final String JVM_METRIC = "jvm_memory_used_bytes{";

  /** The first of the rates is that of the warm-up. */
  private record Lane(String name, Wrk load, List<Double> rates) {
    Lane(String name, Wrk load) {
      this(name, load, new ArrayList<>());
    }

    Samples warm() {
      return new Samples(rates.subList(1, rates.size()), "requests/s");
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Wrk.checkInstalled();
    Targets targets = new Targets();
    Table details = new Table("Work", "Tool", "First " + 2 * seconds + " s", "Warm");
    try (Subject heapside = host(Tool.HEAPSIDE);
        Subject single = host(Tool.JOLOKIA);
        Subject pooled = host(Tool.JOLOKIA_POOLED)) {
      String object = "/objects/" + heapside.idOfStatic(AccountApp.class, "ACCOUNT");
      String call = "{\"method\":\"balanceAfter\",\"args\":[" + DEPOSIT + "]}";
      int sum = AccountApp.BALANCE + DEPOSIT;
      String read = "read/" + AccountApp.MBEAN + "/Balance";
      String exec = "exec/" + AccountApp.MBEAN + "/balanceAfter/" + DEPOSIT;
      race(
          "Reading one object",
          new Wrk(heapside, object, "", "\"balance\":" + AccountApp.BALANCE),
          jolokia(single, pooled, host -> ask(host, read, AccountApp.BALANCE)),
          targets,
          details);
      race(
          "Calling a method",
          new Wrk(heapside, object + "/invoke", call, "\"result\":" + sum),
          jolokia(single, pooled, host -> ask(host, exec, sum)),
          targets,
          details);
      race(
          "A probe, with a token",
          new Wrk(heapside, "/health/live", "", "UP"),
          jolokia(single, pooled, host -> ask(host, read, AccountApp.BALANCE)),
          targets,
          details);
      Files.writeString(lab.configOf(Tool.JMX_EXPORTER), "includeObjectNames: ['bench:*']\n");
      try (Subject exporter = host(Tool.JMX_EXPORTER)) {
        race(
            "The JVM's metrics",
            new Wrk(heapside, "/metrics", "", JVM_METRIC),
            List.of(new Lane("jmx_exporter", new Wrk(exporter, "/metrics", "", JVM_METRIC))),
            targets,
            details);
      }
    }
    report.print("## Requests");
    report.print(targets);
    report.print(details);
  }

  private Subject host(Tool tool) throws IOException, InterruptedException {
    return lab.start(tool, lab.jdk(), Lab.REFERENCE_FLAGS, AccountApp.class);
  }

  private static List<Lane> jolokia(Subject single, Subject pooled, Function<Subject, Wrk> load) {
    return List.of(
        new Lane("Jolokia, one thread", load.apply(single)),
        new Lane("Jolokia, a thread a core", load.apply(pooled)));
  }

  private static Wrk ask(Subject subject, String request, int value) {
    return new Wrk(
        subject, "/jolokia/" + request + "?includeRequest=false", "", "\"value\":" + value);
  }

  /** Heapside is held against the fastest of the peers. */
  private void race(String work, Wrk heapside, List<Lane> peers, Targets targets, Table details)
      throws IOException, InterruptedException {
    List<Lane> lanes = new ArrayList<>(List.of(new Lane("Heapside", heapside)));
    lanes.addAll(peers);
    for (int run = 0; run <= runs; run++) {
      report.progress((run == 0 ? "warm-up" : "run " + run) + ": " + work);
      for (Lane lane : lanes) {
        lane.rates().add(lane.load().requestsPerSecond(run == 0 ? 2 * seconds : seconds));
      }
    }
    Lane peer = Collections.max(peers, Comparator.comparing(lane -> lane.warm().median()));
    targets.atLeast(work, lanes.get(0).warm(), peer.name(), peer.warm(), 2);
    for (Lane lane : lanes) {
      details.row(work, lane.name(), Samples.format(lane.rates().get(0)), lane.warm());
    }
  }
}
