package io.heapside.bench.scenario;

import io.heapside.bench.report.Limits;
import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.MemoryPeak;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Samples the memory of a reference host during a request. This slows it, so nothing is timed. */
record MemoryCost(Lab lab, Report report, Limits limits) {
  /** For requests whose scan may have to wait for one of the forced collections. */
  static final String PATIENT = "&maxPause=2m";

  private static final int LIVE_HEAP_LIMIT_MB = 32;

  /** Adds a row for the peak of host and child together, in a host that has not scanned before. */
  void extraMemory(String name, Contender contender, int percentLimit)
      throws IOException, InterruptedException {
    report.progress("extra memory: " + name);
    try (Subject subject = lab.reference(Tool.HEAPSIDE)) {
      Host host = subject.host();
      double live = host.number("live");
      double extra;
      try (MemoryPeak peak = MemoryPeak.ofHostAndChildren(host)) {
        contender.check(contender.question().ask(subject), report);
        extra = peak.extraMegabytes();
      }
      limits.atMost(
          "Extra memory: " + name,
          new Samples(List.of(100 * extra / live), "%"),
          "%s MB beside a live heap of %s MB"
              .formatted(Samples.format(extra), Samples.format(live)),
          percentLimit);
    }
  }

  /** Adds a row for each request: the most live heap that full collections find while it runs. */
  void addedLiveHeap(List<Contender> requests) throws IOException, InterruptedException {
    // By default a full collection leaves some garbage in place, and counts it as used.
    try (Subject subject = lab.reference(Tool.HEAPSIDE, "-XX:MarkSweepDeadRatio=0")) {
      for (Contender contender : requests) {
        report.progress("added live heap: " + contender.name());
        double before = subject.host().number("live");
        double peak = before;
        int samples = 0;
        Future<Answer> request = begin(contender, subject);
        for (long gapMillis = 10; !request.isDone(); gapMillis += gapMillis / 2) {
          Thread.sleep(gapMillis);
          peak = Math.max(peak, subject.host().number("live"));
          samples++;
        }
        end(contender, request);
        limits.atMost(
            "Added live heap: " + contender.name(),
            new Samples(List.of(peak - before), "MB"),
            "the most of " + samples + " collections",
            LIVE_HEAP_LIMIT_MB);
      }
    }
  }

  private static Future<Answer> begin(Contender contender, Subject subject) {
    FutureTask<Answer> request = new FutureTask<>(() -> contender.question().ask(subject));
    new Thread(request, "request").start();
    return request;
  }

  private void end(Contender contender, Future<Answer> request)
      throws IOException, InterruptedException {
    try {
      contender.check(request.get(), report);
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }
}
