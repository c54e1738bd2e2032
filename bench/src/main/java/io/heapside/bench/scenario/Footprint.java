package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.IdleApp;
import io.heapside.bench.app.ReferenceApp;
import io.heapside.bench.app.Session;
import io.heapside.bench.report.Limits;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Proc;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import io.heapside.bench.scenario.Contender.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Heapside costs a host at its start, while idle, and in memory during a request. */
public record Footprint(Lab lab, Report report, int runs) implements Scenario {
  private static final int STARTS_PER_RUN = 3;
  private static final int IDLE_MILLIS = 4000;

  @Override
  public void run() throws IOException, InterruptedException {
    Limits limits = new Limits();
    startDelay(limits);
    try (Subject with = idleHost(Tool.HEAPSIDE);
        Subject without = idleHost(Tool.JCMD)) {
      idleCpu(limits, with, without);
      idleHeap(limits, "Idle Java heap", with, without);
      with.api().get("/heap/histogram");
      with.api().get("/heap/instances?class=java.lang.Thread");
      idleHeap(limits, "Idle Java heap, after two queries", with, without);
    }
    MemoryCost memory = new MemoryCost(lab, report, limits);
    memory.extraMemory("instances", Instances.HEAPSIDE, 25);
    memory.extraMemory("histogram", Histogram.heapside(lab, "Heapside", ""), 25);
    memory.addedLiveHeap(
        List.of(
            Histogram.heapside(lab, "the whole histogram", MemoryCost.PATIENT),
            new Contender(
                "10,000 sessions, `depth=5`", Tool.HEAPSIDE, Role.MEASURED, this::listing),
            new Contender("a page of the map", Tool.HEAPSIDE, Role.MEASURED, this::mapPage)));
    report.print("## Footprint");
    report.print(limits);
  }

  private Subject idleHost(Tool tool) throws IOException, InterruptedException {
    return lab.start(tool, lab.jdk(), Lab.REFERENCE_FLAGS, IdleApp.class);
  }

  private void startDelay(Limits limits) throws IOException, InterruptedException {
    report.progress("delay of main");
    List<Double> plain = new ArrayList<>();
    List<Double> delays = new ArrayList<>();
    for (int i = 0; i < STARTS_PER_RUN * runs; i++) {
      plain.add(millisToMain(Tool.JCMD));
      delays.add(millisToMain(Tool.HEAPSIDE) - plain.get(i));
    }
    String basis = "without the agent it begins after " + new Samples(plain, "ms");
    limits.atMost("Delay of `main`", new Samples(delays, "ms"), basis, 50);
  }

  /** On Linux all processes share the clock behind {@code nanoTime}. */
  private double millisToMain(Tool tool) throws IOException, InterruptedException {
    try (Subject subject = idleHost(tool)) {
      return (subject.host().number("began") - (double) subject.host().launchNanos()) / 1e6;
    }
  }

  private void idleCpu(Limits limits, Subject with, Subject without)
      throws IOException, InterruptedException {
    report.progress("idle CPU and heap");
    Proc agent = new Proc(with.host().process().pid());
    Proc plain = new Proc(without.host().process().pid());
    List<Double> added = new ArrayList<>();
    List<Double> usual = new ArrayList<>();
    Thread.sleep(IDLE_MILLIS);
    for (int run = 0; run < runs; run++) {
      Map<String, Long> agentBefore = agent.cpuNanosByThread();
      Map<String, Long> plainBefore = plain.cpuNanosByThread();
      Thread.sleep(IDLE_MILLIS);
      usual.add(percentSince(plainBefore, plain));
      added.add(percentSince(agentBefore, agent) - usual.get(run));
    }
    String basis = "without the agent the JVM takes " + new Samples(usual, "%");
    limits.atMost("Idle CPU, of one core", new Samples(added, "%"), basis, 0.1);
  }

  private static double percentSince(Map<String, Long> before, Proc process) throws IOException {
    long nanos =
        process.cpuNanosByThread().entrySet().stream()
            .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
            .sum();
    return 100.0 * nanos / (IDLE_MILLIS * 1e6);
  }

  private static void idleHeap(Limits limits, String name, Subject with, Subject without)
      throws IOException, InterruptedException {
    double plain = Census.byJcmd(without.host()).bytes() / 1e6;
    double added = Census.byJcmd(with.host()).bytes() / 1e6 - plain;
    String basis = "without the agent the JVM holds " + Samples.format(plain) + " MB";
    limits.atMost(name, new Samples(List.of(added), "MB"), basis, 20);
  }

  private Answer listing(Subject subject) throws IOException, InterruptedException {
    String query = "/heap/instances?limit=10000&depth=5&class=" + Session.class.getName();
    JsonNode reply = subject.api().get(query + MemoryCost.PATIENT);
    int count = reply.required("count").asInt();
    int listed = reply.required("instances").size();
    return new Answer(
        listed + " of " + count, count == lab.sessions() && listed == Math.min(count, 10_000));
  }

  private Answer mapPage(Subject subject) throws IOException, InterruptedException {
    String id = subject.idOfStatic(ReferenceApp.class, "sessions");
    JsonNode reply = subject.api().get("/objects/" + id + "?limit=100000");
    int length = reply.required("length").asInt();
    int listed = reply.required("entries").size();
    return new Answer(listed + " of " + length, length == lab.sessions() && listed > 0);
  }
}
