package io.heapside.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.Session;
import io.heapside.bench.report.Limits;
import io.heapside.bench.report.Report;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Contender.Role;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;

/** Finds one session among them all by its name, beside a listing that has no filter. */
public record Where(Lab lab, Report report, int runs) implements Scenario {
  private static final int LIMIT = 100;

  @Override
  public void run() throws IOException, InterruptedException {
    Race race = new Race(lab, report, runs, 1, List.of(filtered(""), unfiltered("")));
    Limits limits = new Limits();
    new MemoryCost(lab, report, limits)
        .addedLiveHeap(List.of(unfiltered(MemoryCost.PATIENT), filtered(MemoryCost.PATIENT)));
    report.print("## Filtering every session");
    report.print(race.details());
    report.print(limits);
  }

  private Contender filtered(String parameters) {
    int serial = lab.sessions() / 2;
    String where = URLEncoder.encode("name == '" + Session.nameOf(serial) + "'", UTF_8);
    return new Contender(
        "Heapside with `where`",
        Tool.HEAPSIDE,
        Role.MEASURED,
        subject -> {
          JsonNode reply = list(subject, "&where=" + where + parameters);
          return judge(reply, 1, reply.at("/instances/0/fields/serial").asInt() == serial);
        });
  }

  private Contender unfiltered(String parameters) {
    return new Contender(
        "Heapside with no filter",
        Tool.HEAPSIDE,
        Role.MEASURED,
        subject -> judge(list(subject, parameters), lab.sessions(), true));
  }

  private static JsonNode list(Subject subject, String parameters)
      throws IOException, InterruptedException {
    String query = "/heap/instances?limit=" + LIMIT + "&class=" + Session.class.getName();
    return subject.api().get(query + parameters);
  }

  private Answer judge(JsonNode reply, int expectedMatches, boolean rightOnes) {
    int count = reply.required("count").asInt();
    int matched = reply.required("matched").asInt();
    int listed = reply.required("instances").size();
    boolean right =
        rightOnes
            && reply.required("complete").asBoolean()
            && count == lab.sessions()
            && matched == expectedMatches
            && listed == Math.min(LIMIT, matched);
    String gap = reply.has("missing") ? ", " + reply.get("missing") + " missing" : "";
    return new Answer("%d listed, %d of %d matched".formatted(listed, matched, count) + gap, right)
        .scannedBy("snapshot", reply);
  }
}
