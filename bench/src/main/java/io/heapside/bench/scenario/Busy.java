package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.MemoryPeak;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Lists instances while a host thread updates random sessions and allocates. */
public record Busy(Lab lab, Report report, int runs) implements Scenario {
  private static final int WARM_UP_MILLIS = 2000;

  /** The second meets the pages that the first has had copied. */
  private static final int QUERIES = 2;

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

    /** Those that took half as long again as any in the windows around, and 5 ms more. */
    long lengthenedCollections() {
      long usual = Math.max(longest(before), longest(after));
      return queried.collectionsMs().stream().filter(ms -> ms > 1.5 * usual + 5).count();
    }
  }

  private static long longest(Window window) {
    return window.collectionsMs().stream().max(Long::compare).orElse(0L);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    compare("Busy host", "work");
    compare("Promoting host", "promote");
  }

  private void compare(String title, String command) throws IOException, InterruptedException {
    Contender peer = Instances.ARTHAS_AFTER_GC;
    List<Round> ours = new ArrayList<>();
    List<Round> theirs = new ArrayList<>();
    List<Double> copies = new ArrayList<>();
    for (int run = 1; run <= runs; run++) {
      report.progress("run " + run + ": " + title);
      try (Subject subject = lab.reference(Tool.HEAPSIDE)) {
        ours.addAll(rounds(Instances.HEAPSIDE, subject, command));
        try (MemoryPeak peak = MemoryPeak.ofHostAndChildren(subject.host())) {
          Trial.run(Instances.HEAPSIDE, subject, report);
          copies.add(peak.extraMegabytes());
        }
      }
      try (Subject subject = lab.reference(peer.tool())) {
        theirs.addAll(rounds(peer, subject, command));
      }
    }
    Table details = new Table("Figure", "Heapside", peer.name());
    Targets targets = new Targets();
    Rows rows = new Rows(targets, details, peer.name(), ours, theirs);
    rows.compare(title + ": stall", Round::stallMs, "ms", 20);
    rows.compare(title + ": lost work", Round::lostMillions, "million operations", 2);
    rows.add("Operations in 4 s, no query", r -> r.usualRate() * Window.SECONDS / 1e6, "million");
    rows.add("Stall in 4 s, no query", r -> r.before().stallMs(), "ms");
    rows.add("Stall until the reply", r -> r.trial().stallMs(), "ms");
    rows.add("Its own `pauseMs`", r -> r.trial().answer().pauseMs(), "ms");
    rows.add("Reply", r -> r.trial().replyMs(), "ms");
    rows.add("Longest young collection in 4 s, no query", r -> longest(r.before()), "ms");
    rows.add("Longest young collection in 4 s, with the query", r -> longest(r.queried()), "ms");
    details.row("Young collections that a query lengthened", lengthened(ours), lengthened(theirs));
    details.row("Extra memory during a query", new Samples(copies, "MB"), "");
    report.print("## " + title);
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

  private static String lengthened(List<Round> rounds) {
    return "%d in %d queries"
        .formatted(rounds.stream().mapToLong(Round::lengthenedCollections).sum(), rounds.size());
  }

  private List<Round> rounds(Contender contender, Subject subject, String command)
      throws IOException, InterruptedException {
    Host host = subject.host();
    Trial.run(contender, subject, report);
    host.tell(command);
    Thread.sleep(WARM_UP_MILLIS);
    List<Round> rounds = new ArrayList<>();
    Window before = new Window.Open(host).close();
    for (int i = 0; i < QUERIES; i++) {
      Window.Open queried = new Window.Open(host);
      Trial trial = Trial.run(contender, subject, report);
      Round round = new Round(before, queried.close(), new Window.Open(host).close(), trial);
      rounds.add(round);
      before = round.after();
    }
    return rounds;
  }
}
