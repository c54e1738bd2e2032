package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.ReferenceApp;
import io.heapside.bench.report.Limits;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Program;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Contender.Question;
import io.heapside.bench.scenario.Contender.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Why one rare object is alive, and what holds the most memory, beside a heap dump and Shark. */
public record Retention(Lab lab, Report report, int runs) implements Scenario {
  /** The top dominator may be the map's class or its loader, which hold a little more. */
  private static final long SLACK_BYTES = 2_000_000;

  /** Shark counts a string and its array as one. */
  private static final int SHARK_OBJECTS_PER_SESSION = 7;

  @Override
  public void run() throws IOException, InterruptedException {
    long mapBytes = freedByDroppingTheMap();
    Contender path = heapside("Heapside: path", Retention::path);
    Contender dominators =
        heapside("Heapside: dominators", subject -> dominators(subject, mapBytes));
    Contender sharkPath = shark("Heap dump + Shark: path", this::sharkPath);
    Contender sharkDominators = shark("Heap dump + Shark: dominators", this::sharkDominators);
    Race race =
        new Race(lab, report, runs, 0, List.of(path, dominators, sharkPath, sharkDominators));
    Targets targets = new Targets();
    race.compare(targets, "Path to root: reply", Trial::replyMs, path, sharkPath, 20);
    race.compare(targets, "Dominators: reply", Trial::replyMs, dominators, sharkDominators, 20);
    report.print("## Retention");
    report.print(targets);
    report.print(race.details());
    Limits limits = new Limits();
    new MemoryCost(lab, report, limits).extraMemory("dominators", dominators, 100);
    report.print(limits);
  }

  private static Contender heapside(String name, Question question) {
    return new Contender(name, Tool.HEAPSIDE, Role.MEASURED, question);
  }

  private static Contender shark(String name, Question question) {
    return new Contender(name, Tool.JCMD, Role.MEASURED, question);
  }

  private long freedByDroppingTheMap() throws IOException, InterruptedException {
    try (Subject subject = lab.reference(Tool.JCMD)) {
      long before = Census.byJcmd(subject.host()).bytes();
      subject.host().tell("drop");
      return before - Census.byJcmd(subject.host()).bytes();
    }
  }

  private static Answer path(Subject subject) throws IOException, InterruptedException {
    String list = subject.idOfStatic(ReferenceApp.class, "RARE");
    String rare = subject.api().get("/objects/" + list + "?path=%5B0%5D").required("id").asText();
    JsonNode reply = subject.api().get("/objects/" + rare + "/path");
    String route = reply.required("root").toString() + reply.required("steps");
    return judgePath(route, route.contains("RARE") && route.contains(rare))
        .scannedBy("snapshot", reply);
  }

  private Answer sharkPath(Subject subject) throws IOException, InterruptedException {
    String output = analyze(subject, "path");
    Answer answer = judgePath(output, output.contains("static ReferenceApp.RARE"));
    return new Answer(answer.text() + peak(output), answer.right());
  }

  private static Answer judgePath(String path, boolean right) {
    return new Answer(right ? "through the static field" : path.replace('\n', ' '), right);
  }

  private static Answer dominators(Subject subject, long mapBytes)
      throws IOException, InterruptedException {
    JsonNode reply = subject.api().get("/heap/dominators");
    long top = reply.requiredAt("/nodes/0/retainedBytes").asLong();
    String text =
        "the largest retains %s MB, and dropping the map frees %s MB"
            .formatted(Samples.format(top / 1e6), Samples.format(mapBytes / 1e6));
    return new Answer(text, Math.abs(top - mapBytes) <= SLACK_BYTES).scannedBy("snapshot", reply);
  }

  /** Shark's sizes leave out object headers, so its count of objects is checked instead. */
  private Answer sharkDominators(Subject subject) throws IOException, InterruptedException {
    String output = analyze(subject, "dominators");
    long objects = Long.parseLong(Program.find("ConcurrentHashMap #.* (\\d+) objects", output));
    return new Answer(
        "the map retains " + objects + " objects" + peak(output),
        objects / lab.sessions() == SHARK_OBJECTS_PER_SESSION);
  }

  /** Shark finds what is reachable by itself, so the dump is spared its collection. */
  private String analyze(Subject subject, String question)
      throws IOException, InterruptedException {
    Path dump = subject.host().directory().resolve("heap.hprof");
    subject.host().jcmd("GC.heap_dump", "-all", dump.toString());
    try {
      return Program.output(
          List.of(
              lab.jdk().tool("java"),
              "-XX:MaxRAMPercentage=60",
              "-XX:+UseParallelGC",
              "-cp",
              System.getProperty("java.class.path"),
              SharkAnalysis.class.getName(),
              question,
              dump.toString()));
    } finally {
      Files.deleteIfExists(dump);
    }
  }

  private static String peak(String output) throws IOException {
    return ", using " + Program.find("^Peak MB: (\\d+)", output) + " MB";
  }
}
