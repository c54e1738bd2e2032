package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.Rare;
import io.heapside.bench.app.Session;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Contender.Role;
import java.io.IOException;
import java.util.List;

/** Counts the live objects of every class. */
public record Histogram(Lab lab, Report report, int runs) implements Scenario {
  @Override
  public void run() throws IOException, InterruptedException {
    Contender heapside = heapside(lab, "Heapside", "");
    Contender jcmd = jcmd(lab);
    Contender jvmti =
        new Contender(
            "Heapside, `engine=jvmti`",
            Tool.HEAPSIDE,
            Role.SHOWN_ONCE,
            subject -> ask(lab, subject, "jvmti", "&engine=jvmti&maxPause=2m"));
    Race race = new Race(lab, report, runs, 2, List.of(heapside, jcmd, jvmti));
    Targets targets = new Targets();
    race.compare(targets, "Histogram: stall", Trial::stallMs, heapside, jcmd, 40);
    race.compare(targets, "Histogram: reply", Trial::replyMs, heapside, jcmd, 3);
    report.print("## Histogram");
    report.print(targets);
    report.print(race.details());
  }

  static Contender jcmd(Lab lab) {
    return new Contender(
        "`jcmd GC.class_histogram`",
        Tool.JCMD,
        Role.MEASURED,
        subject -> judge(lab, Census.byJcmd(subject.host())));
  }

  static Contender heapside(Lab lab, String name, String parameters) {
    return new Contender(
        name, Tool.HEAPSIDE, Role.MEASURED, s -> ask(lab, s, "snapshot", parameters));
  }

  private static Answer ask(Lab lab, Subject subject, String engine, String parameters)
      throws IOException, InterruptedException {
    JsonNode reply = subject.api().get("/heap/histogram?limit=1000000" + parameters);
    return judge(lab, Census.of(reply)).scannedBy(engine, reply);
  }

  private static Answer judge(Lab lab, Census census) {
    List<Long> counts =
        List.of(
            census.count(Session.class),
            census.count(Session.Item.class),
            census.count(Rare.class));
    long sessions = lab.sessions();
    boolean right = counts.equals(List.of(sessions, sessions, (long) Rare.LIVE));
    String totals =
        "%s million objects, %s MB"
            .formatted(
                Samples.format(census.objects() / 1e6), Samples.format(census.bytes() / 1e6));
    return new Answer(right ? totals : "sessions, items and rare objects of " + counts, right);
  }
}
