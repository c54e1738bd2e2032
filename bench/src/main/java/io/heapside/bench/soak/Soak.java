package io.heapside.bench.soak;

import io.heapside.bench.app.SoakApp;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Table;
import io.heapside.bench.rig.Jdk;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Spreads a number of snapshots evenly over every pair of JDK and collector. */
public record Soak(Lab lab, Report report, List<Jdk> jdks, List<String> collectors, int snapshots)
    implements Scenario {
  /** A fault's kind is its text up to the first colon. */
  private static final int QUOTED_PER_KIND = 2;

  /** A heap that is resident from the start cannot pass for growth. */
  private static final List<String> FLAGS =
      List.of(
          "-Xms128m",
          "-Xmx128m",
          "-XX:+AlwaysPreTouch",
          "-XX:+ExplicitGCInvokesConcurrent",
          "-XX:NativeMemoryTracking=summary");

  @Override
  public void run() throws IOException, InterruptedException {
    List<String> headings =
        new ArrayList<>(List.of("JDK", "Collector", "Snapshots", "Cancelled", "Faults"));
    Gauge.ALL.forEach(gauge -> headings.add(gauge.name()));
    Table table = new Table(headings.toArray(String[]::new));
    int share = (int) Math.ceil((double) snapshots / (jdks.size() * collectors.size()));
    for (Jdk jdk : jdks) {
      for (String collector : collectors) {
        table.row(leg(jdk, collector, share).toArray());
      }
    }
    report.print("## Soak");
    report.print("Each range runs from the early window to the late one.");
    report.print(table);
  }

  private List<Object> leg(Jdk jdk, String collector, int share)
      throws IOException, InterruptedException {
    String name = "soak on " + jdk.version() + ", " + collector;
    report.progress(name);
    Map<String, Integer> kinds = new ConcurrentHashMap<>();
    Consumer<String> faults =
        fault -> {
          if (kinds.merge(fault.substring(0, fault.indexOf(':')), 1, Integer::sum)
              <= QUOTED_PER_KIND) {
            report.fault(name + ": " + fault);
          }
        };
    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("-XX:+Use" + collector + "GC");
    try (Subject subject = lab.start(Tool.HEAPSIDE, jdk, flags, SoakApp.class)) {
      String startLog = subject.host().log();
      Leg leg = new Leg(subject, faults);
      List<String> gauges = List.of();
      try {
        gauges = leg.run(share);
      } catch (IOException e) {
        faults.accept("crash or hang: " + e + "; see " + subject.host().directory());
      }
      String laterLog = subject.host().log().substring(startLog.length());
      if (!laterLog.isEmpty()) {
        faults.accept("output from the host: " + laterLog);
      }
      ScanCounter scans = leg.scans();
      List<Object> row =
          new ArrayList<>(
              List.of(
                  jdk.version(),
                  collector,
                  scans.snapshots(),
                  scans.cancelled(),
                  kinds.isEmpty() ? "none" : kinds));
      row.addAll(gauges);
      report.progress(row.toString());
      return row;
    }
  }
}
