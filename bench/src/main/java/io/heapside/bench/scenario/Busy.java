package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Lists instances while a host thread updates random sessions and allocates. */
public record Busy(Lab lab, Report report, int runs) implements Scenario {
  private static final double WINDOW_SECONDS = 4;
  private static final int WARM_UP_MILLIS = 2000;

  /** A stretch of the host's life, of four seconds or as long as a reply took. */
  private record Window(double seconds, double operations, double stallMs) {
    double rate() {
      return operations / seconds;
    }
  }

  /** A window with a query at its start, between two without. */
  private record Round(Window before, Window queried, Window after, Trial trial) {
    double usualRate() {
      return (before.rate() + after.rate()) / 2;
    }

    double lostMillions() {
      return (usualRate() - queried.rate()) * queried.seconds() / 1e6;
    }

    double stallMs() {
      return Math.max(trial.stallMs(), queried.stallMs());
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Contender peer = Instances.ARTHAS_AFTER_GC;
    List<Round> ours = new ArrayList<>();
    List<Round> theirs = new ArrayList<>();
    for (int run = 1; run <= runs; run++) {
      ours.add(round(Instances.HEAPSIDE, run));
      theirs.add(round(peer, run));
    }
    Table details = new Table("Figure", "Heapside", peer.name());
    Targets targets = new Targets();
    Rows rows = new Rows(targets, details, peer.name(), ours, theirs);
    rows.compare("Busy host: stall", Round::stallMs, "ms", 20);
    rows.compare("Busy host: lost work", Round::lostMillions, "million operations", 2);
    rows.add("Operations in 4 s, no query", r -> r.usualRate() * WINDOW_SECONDS / 1e6, "million");
    rows.add("Stall in 4 s, no query", r -> r.before().stallMs(), "ms");
    rows.add("Stall until the reply", r -> r.trial().stallMs(), "ms");
    rows.add("Its own `pauseMs`", r -> r.trial().answer().pauseMs(), "ms");
    rows.add("Reply", r -> r.trial().replyMs(), "ms");
    report.print("## Busy host");
    report.print(targets);
    report.print(details);
  }

  private record Rows(
      Targets targets, Table table, String peer, List<Round> ours, List<Round> theirs) {
    void compare(String work, ToDoubleFunction<Round> figure, String unit, int divisor) {
      targets.atMost(
          work, Samples.of(ours, figure, unit), peer, Samples.of(theirs, figure, unit), divisor);
    }

    void add(String name, ToDoubleFunction<Round> figure, String unit) {
      table.row(name, Samples.of(ours, figure, unit), Samples.of(theirs, figure, unit));
    }
  }

  private Round round(Contender contender, int run) throws IOException, InterruptedException {
    report.progress("run " + run + ", busy: " + contender.name());
    try (Subject subject = lab.reference(contender.tool())) {
      Host host = subject.host();
      Trial.run(contender, subject, report);
      host.tell("work");
      Thread.sleep(WARM_UP_MILLIS);
      Window before = new Stopwatch(host).finish();
      Stopwatch queried = new Stopwatch(host);
      Trial trial = Trial.run(contender, subject, report);
      return new Round(before, queried.finish(), new Stopwatch(host).finish(), trial);
    }
  }

  private static final class Stopwatch {
    private final Host host;
    private final double operationsAtStart;
    private final long start;

    Stopwatch(Host host) throws IOException, InterruptedException {
      this.host = host;
      host.tell("stall");
      operationsAtStart = host.number("operations");
      start = System.nanoTime();
    }

    Window finish() throws IOException, InterruptedException {
      Thread.sleep((long) Math.max(0, 1000 * (WINDOW_SECONDS - seconds())));
      double operations = host.number("operations") - operationsAtStart;
      return new Window(seconds(), operations, host.number("stall"));
    }

    private double seconds() {
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
