package io.heapside.bench.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Contenders take turns at the idle reference heap, each in a new host every time. */
final class Race {
  private record Trials(List<Trial> first, List<Trial> warm) {}

  private final Map<Contender, Trials> results = new LinkedHashMap<>();

  Race(Lab lab, Report report, int runs, int warmQueries, List<Contender> contenders)
      throws IOException, InterruptedException {
    for (int run = 1; run <= runs; run++) {
      for (Contender contender : contenders) {
        boolean once = contender.role() == Contender.Role.SHOWN_ONCE;
        if (once && run > 1) {
          continue;
        }
        report.progress("run " + run + ": " + contender.name());
        Trials trials =
            results.computeIfAbsent(
                contender, unused -> new Trials(new ArrayList<>(), new ArrayList<>()));
        try (Subject subject = lab.reference(contender.tool())) {
          trials.first().add(Trial.run(contender, subject, report));
          for (int i = 0; i < (once ? 1 : warmQueries); i++) {
            trials.warm().add(Trial.run(contender, subject, report));
          }
        }
      }
    }
  }

  /** Adds a row for the warm queries, if there were any, and one for the first. */
  void compare(
      Targets targets,
      String work,
      ToDoubleFunction<Trial> figure,
      Contender ours,
      Contender peer,
      int divisor) {
    Trials our = requireNonNull(results.get(ours));
    Trials their = requireNonNull(results.get(peer));
    if (!our.warm().isEmpty()) {
      compare(targets, work, figure, our.warm(), peer, their.warm(), divisor);
    }
    compare(targets, work + ", first query", figure, our.first(), peer, their.first(), divisor);
  }

  private static void compare(
      Targets targets,
      String work,
      ToDoubleFunction<Trial> figure,
      List<Trial> ours,
      Contender peer,
      List<Trial> theirs,
      int divisor) {
    if (anyStopped(theirs)) {
      targets.atMostOfStopped(
          work, millis(ours, figure), peer.name(), millis(theirs, figure), divisor);
    } else {
      targets.atMost(work, millis(ours, figure), peer.name(), millis(theirs, figure), divisor);
    }
  }

  private static boolean anyStopped(List<Trial> trials) {
    return trials.stream().map(Trial::answer).anyMatch(Answer.STOPPED::equals);
  }

  Table details() {
    Table table = new Table("Tool", "Query", "Stall", "Its own `pauseMs`", "Reply", "Answer");
    results.forEach(
        (contender, trials) -> {
          addRow(table, contender, "first", trials.first());
          addRow(table, contender, "warm", trials.warm());
        });
    return table;
  }

  private static void addRow(Table table, Contender contender, String kind, List<Trial> trials) {
    if (!trials.isEmpty()) {
      table.row(
          contender.name(),
          kind,
          millis(trials, Trial::stallMs),
          millis(trials, trial -> trial.answer().pauseMs()),
          (anyStopped(trials) ? "more than " : "") + millis(trials, Trial::replyMs),
          answers(trials.stream().map(Trial::answer)));
    }
  }

  static String answers(Stream<Answer> answers) {
    return answers
        .map(answer -> answer.right() ? answer.text() : "**wrong**: " + answer.text())
        .distinct()
        .collect(joining("; "));
  }

  private static Samples millis(List<Trial> trials, ToDoubleFunction<Trial> figure) {
    return Samples.of(trials, figure, "ms");
  }
}
