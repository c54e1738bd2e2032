package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.Rare;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Contender.Role;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists the live instances of the rare class. */
public record Instances(Lab lab, Report report, int runs) implements Scenario {
  static final Contender HEAPSIDE =
      new Contender("Heapside", Tool.HEAPSIDE, Role.MEASURED, s -> heapside(s, "snapshot", ""));
  static final Contender ARTHAS_AFTER_GC =
      new Contender(
          "Arthas `forceGc` + `getInstances`",
          Tool.ARTHAS,
          Role.MEASURED,
          subject -> {
            subject.arthas("vmtool --action forceGc");
            return arthas(subject);
          });
  private static final Contender ARTHAS_ALONE =
      new Contender("Arthas `getInstances` alone", Tool.ARTHAS, Role.INEXACT, Instances::arthas);
  private static final Contender JVMTI =
      new Contender(
          "Heapside, `engine=jvmti`",
          Tool.HEAPSIDE,
          Role.SHOWN_ONCE,
          subject -> heapside(subject, "jvmti", "&engine=jvmti&maxPause=2m"));

  @Override
  public void run() throws IOException, InterruptedException {
    Race race =
        new Race(lab, report, runs, 2, List.of(HEAPSIDE, ARTHAS_AFTER_GC, ARTHAS_ALONE, JVMTI));
    Targets targets = new Targets();
    race.compare(targets, "Instances: stall", Trial::stallMs, HEAPSIDE, ARTHAS_AFTER_GC, 30);
    race.compare(targets, "Instances: reply", Trial::replyMs, HEAPSIDE, ARTHAS_AFTER_GC, 2);
    race.compare(targets, "Instances: stall", Trial::stallMs, HEAPSIDE, ARTHAS_ALONE, 5);
    report.print("## Instances");
    report.print(targets);
    report.print(race.details());
  }

  private static Answer heapside(Subject subject, String engine, String parameters)
      throws IOException, InterruptedException {
    JsonNode reply =
        subject.api().get("/heap/instances?limit=1000&class=" + Rare.class.getName() + parameters);
    Answer listed =
        judge(reply.required("instances").valueStream().map(i -> i.at("/fields/serial").asInt(-1)));
    int count = reply.required("count").asInt();
    return (count == Rare.LIVE ? listed : new Answer("a count of " + count, false))
        .scannedBy(engine, reply);
  }

  private static Answer arthas(Subject subject) throws IOException, InterruptedException {
    JsonNode result =
        subject.arthas(
            "vmtool --action getInstances --limit 1000 --express instances.{serial} --className "
                + Rare.class.getName());
    return judge(
        Pattern.compile("@Integer\\[(\\d+)]")
            .matcher(result.path("value").asText())
            .results()
            .map(match -> Integer.valueOf(match.group(1))));
  }

  private static Answer judge(Stream<Integer> serials) {
    List<Integer> found = serials.sorted().toList();
    return new Answer(
        found.size() + " instances", found.equals(IntStream.range(0, Rare.LIVE).boxed().toList()));
  }
}
