package io.heapside.bench.scenario;

import io.heapside.bench.app.Rare;
import io.heapside.bench.report.Report;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;

/** Leaves the reference host running for a profiler, until either process is stopped. */
public record OpenHost(Lab lab, Report report, boolean busy) implements Scenario {
  @Override
  public void run() throws IOException, InterruptedException {
    try (Subject subject = lab.reference(Tool.HEAPSIDE)) {
      subject.host().tell("litter");
      if (busy) {
        subject.host().tell("work");
      }
      ProcessHandle process = subject.host().process();
      report.print(
          """
          PID=%d
          URL=%s
          TOKEN=%s
          curl -H "Authorization: Bearer $TOKEN" "$URL/heap/instances?class=%s"
          """
              .formatted(
                  process.pid(), subject.api().url(), subject.api().token(), Rare.class.getName()));
      subject.host().tell("stall");
      while (process.isAlive()) {
        Thread.sleep(1000);
        double stall = subject.host().number("stall");
        if (stall >= 10) {
          report.progress("stalled for " + Math.round(stall) + " ms");
        }
      }
    }
  }
}
