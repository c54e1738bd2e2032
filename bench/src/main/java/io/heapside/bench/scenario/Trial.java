package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.rig.Subject;
import java.io.IOException;

/** One question, timed and checked. */
record Trial(double stallMs, double replyMs, Answer answer) {
  /** A tool may still be cleaning up after its reply, and a stall from that is its own. */
  private static final int AFTERMATH_MILLIS = 200;

  static Trial run(Contender contender, Subject subject, Report report)
      throws IOException, InterruptedException {
    subject.host().tell("litter");
    subject.host().tell("stall");
    long start = System.nanoTime();
    Answer answer = contender.question().ask(subject);
    double replyMs = (System.nanoTime() - start) / 1e6;
    Thread.sleep(AFTERMATH_MILLIS);
    contender.check(answer, report);
    return new Trial(subject.host().number("stall"), replyMs, answer);
  }
}
