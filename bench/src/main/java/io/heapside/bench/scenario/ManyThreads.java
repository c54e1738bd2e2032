package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Targets;
import io.heapside.bench.rig.Lab;
import java.io.IOException;
import java.util.List;

/** The stalls of a listing and a histogram, where the reference heap has 5,000 threads. */
public record ManyThreads(Lab lab, Report report, int runs) implements Scenario {
  private static final int THREADS = 5_000;

  @Override
  public void run() throws IOException, InterruptedException {
    Contender listing = Instances.HEAPSIDE;
    Contender arthas = Instances.ARTHAS_AFTER_GC;
    Contender histogram = Histogram.heapside(lab, "Heapside's histogram", "");
    Contender jcmd = Histogram.jcmd(lab);
    Race race =
        new Race(
            lab.withThreads(THREADS), report, runs, 2, List.of(listing, arthas, histogram, jcmd));
    Targets targets = new Targets();
    race.compare(targets, "Instances: stall", Trial::stallMs, listing, arthas, 30);
    race.compare(targets, "Histogram: stall", Trial::stallMs, histogram, jcmd, 40);
    report.print("## With 5,000 threads");
    report.print(targets);
    report.print(race.details());
  }
}
