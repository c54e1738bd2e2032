package io.heapside.bench.shapes;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Api;
import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.MemoryPeak;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.scenario.Answer;
import io.heapside.bench.scenario.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** All the questions to one host, after jcmd's histogram of it. */
final class Visit {
  /** A route is asked again only while all its requests have taken less. */
  private static final int REPEAT_MILLIS = 700;

  private final Shape shape;
  private final Subject subject;
  private final Plan plan;
  private final Report report;
  private final Map<String, Samples> figures = new LinkedHashMap<>();
  private final Table table =
      new Table(
          "Route", "Engine", "Stall", "of jcmd's", "Reply", "of jcmd's", "First reply", "Answer");
  private final Trial jcmd;
  private final Exam exam;

  Visit(Shape shape, Subject subject, Plan plan, Report report)
      throws IOException, InterruptedException {
    this.shape = shape;
    this.subject = subject;
    this.plan = plan;
    this.report = report;
    // Otherwise jcmd's collection would be the one that has to compact the heap.
    subject.host().tell("collect");
    List<Census> taken = new ArrayList<>();
    jcmd =
        Trial.of(
            subject,
            unused -> {
              taken.add(Census.byJcmd(subject.host()));
              long items = taken.get(0).count(shape.itemClass());
              return new Answer(
                  String.format(Locale.ROOT, "%,d items", items), items == shape.items);
            });
    figures.put("Live heap", new Samples(List.of(taken.get(0).bytes() / 1e6), "MB"));
    addRow("`jcmd GC.class_histogram`", "", List.of(jcmd), "");
    exam = new Exam(shape, subject, taken.get(0));
  }

  /** The snapshot engine's and jcmd's figures, by name. */
  Map<String, Samples> figures() {
    return figures;
  }

  Table run() throws IOException, InterruptedException {
    for (Engine engine : Engine.values()) {
      for (Route route : Route.values()) {
        if (plan.asks(shape, engine, route)) {
          try {
            measure(route, new Client(subject.api(), engine));
          } catch (Api.Refusal refusal) {
            table.row(route, engine, "", "", "", "", "", "**refused**");
            report.fault(shape + ", " + route + ": " + refusal.getMessage());
          }
        }
      }
    }
    return table;
  }

  private void measure(Route route, Client client) throws IOException, InterruptedException {
    boolean weighed = shape.isReference() && client.engine() == Engine.SNAPSHOT;
    List<Trial> trials = new ArrayList<>();
    String note = "";
    do {
      exam.prepare(route, client);
      if (weighed && route == Route.DOMINATORS && trials.isEmpty()) {
        // The peak comes after the child's end, and the host alone can be watched at no cost.
        try (MemoryPeak peak = MemoryPeak.ofHost(subject.host())) {
          trials.add(time(route, client));
          addMemory(route, peak);
        }
      } else {
        trials.add(time(route, client));
      }
      note =
          client.maxPause().isEmpty()
              ? note
              : "; **refused**, then `maxPause=" + client.maxPause() + "`";
    } while (trials.size() <= (shape == Shape.REFERENCE_200K ? 3 : 1)
        && trials.stream().mapToDouble(Trial::replyMs).sum() < REPEAT_MILLIS);
    addRow(route.toString(), route.hasEngines() ? client.engine().toString() : "", trials, note);
    if (weighed && route == Route.HISTOGRAM) {
      try (MemoryPeak peak = MemoryPeak.ofHostAndChildren(subject.host())) {
        time(route, client);
        addMemory(route, peak);
      }
    }
  }

  private Trial time(Route route, Client client) throws IOException, InterruptedException {
    return client.insist(() -> Trial.of(subject, unused -> exam.ask(route, client)));
  }

  private void addMemory(Route route, MemoryPeak peak) throws IOException {
    figures.put(route + ": extra memory", new Samples(List.of(peak.extraMegabytes()), "MB"));
  }

  private void addRow(String route, String engine, List<Trial> trials, String note) {
    Answer answer =
        trials.stream()
            .map(Trial::answer)
            .filter(each -> !each.right())
            .findFirst()
            .orElse(trials.get(0).answer());
    if (!answer.right()) {
      report.fault("%s, %s %s: %s".formatted(shape, route, engine, answer.text()));
    }
    List<Trial> warm = trials.size() == 1 ? trials : trials.subList(1, trials.size());
    Samples stall = median(warm, Trial::stallMs);
    Samples reply = median(warm, Trial::replyMs);
    table.row(
        route,
        engine,
        stall,
        Targets.ratio(stall, median(List.of(jcmd), Trial::stallMs)),
        reply,
        Targets.ratio(reply, median(List.of(jcmd), Trial::replyMs)),
        median(trials.subList(0, 1), Trial::replyMs),
        (answer.right() ? "" : "**wrong**: ") + answer.text() + note);
    if (!engine.equals(Engine.JVMTI.toString())) {
      if (route.contains("histogram")) {
        figures.put(route + ": stall", stall);
      }
      figures.put(route + ": reply", reply);
    }
  }

  private static Samples median(List<Trial> trials, ToDoubleFunction<Trial> figure) {
    return new Samples(List.of(Samples.of(trials, figure, "ms").median()), "ms");
  }
}
