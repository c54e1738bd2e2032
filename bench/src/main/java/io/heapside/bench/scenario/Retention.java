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
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Why one rare object is alive, and what holds the most memory, beside a heap dump and Shark.
 *
 * @param peerLimit how many times Heapside's time Shark may take; 0 for no limit
 */
public record Retention(Lab lab, Report report, int runs, int peerLimit) implements Scenario {
  /** The top dominator may be the map's class or its loader, which hold a little more. */
  private static final long SLACK_BYTES = 2_000_000;

  /** Shark counts a string and its array as one. */
  private static final int SHARK_OBJECTS_PER_SESSION = 7;

  private interface Judge {
    Answer of(String output) throws IOException;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    long mapBytes = freedByDroppingTheMap();
    AtomicLong pathNanos = new AtomicLong();
    AtomicLong dominatorsNanos = new AtomicLong();
    Contender path = heapside("Heapside: path", Retention::path, pathNanos);
    Contender dominators =
        heapside("Heapside: dominators", subject -> dominators(subject, mapBytes), dominatorsNanos);
    Contender sharkPath = shark("path", Retention::sharkPath, pathNanos);
    Contender sharkDominators = shark("dominators", this::sharkDominators, dominatorsNanos);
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

  /** Notes the time of each answer, from which the peer's deadline follows. */
  private static Contender heapside(String name, Question question, AtomicLong nanos) {
    return new Contender(
        name,
        Tool.HEAPSIDE,
        Role.MEASURED,
        subject -> {
          long start = System.nanoTime();
          Answer answer = question.ask(subject);
          nanos.set(System.nanoTime() - start);
          return answer;
        });
  }

  private Contender shark(String question, Judge judge, AtomicLong ourNanos) {
    return new Contender(
        "Heap dump + Shark: " + question,
        Tool.JCMD,
        Role.MEASURED,
        subject -> {
          long allowed = peerLimit == 0 ? Long.MAX_VALUE / 2 : peerLimit * ourNanos.get();
          Optional<String> output = analyze(subject, question, System.nanoTime() + allowed);
          return output.isPresent() ? judge.of(output.get()) : Answer.STOPPED;
        });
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

  private static Answer sharkPath(String output) throws IOException {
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
  private Answer sharkDominators(String output) throws IOException {
    long objects = Long.parseLong(Program.find("ConcurrentHashMap #.* (\\d+) objects", output));
    return new Answer(
        "the map retains " + objects + " objects" + peak(output),
        objects / lab.sessions() == SHARK_OBJECTS_PER_SESSION);
  }

  /** Shark finds what is reachable by itself, so the dump is spared its collection. */
  private Optional<String> analyze(Subject subject, String question, long deadline)
      throws IOException, InterruptedException {
    Path dump = subject.host().directory().resolve("heap.hprof");
    subject.host().jcmd("GC.heap_dump", "-all", dump.toString());
    try {
      return Program.outputBy(
          deadline,
          List.of(
              lab.jdk().tool("java"),
              "-XX:MaxRAMPercentage=60",
              "-XX:+UseParallelGC",
              "-cp",
              System.getProperty("java.class.path"),
              SharkAnalysis.class.getName(),
              question,
              dump.toString()),
          dump.resolveSibling("shark.txt"));
    } finally {
      Files.deleteIfExists(dump);
    }
  }

  private static String peak(String output) throws IOException {
    return ", using " + Program.find("^Peak MB: (\\d+)", output) + " MB";
  }
}
