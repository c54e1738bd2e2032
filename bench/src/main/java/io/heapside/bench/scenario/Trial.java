package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.rig.Subject;
import java.io.IOException;

/** One question, timed and checked. */
public record Trial(double stallMs, double replyMs, Answer answer) {
  /** A tool may still be cleaning up after its reply, and a stall from that is its own. */
  private static final int AFTERMATH_MILLIS = 200;

  static Trial run(Contender contender, Subject subject, Report report)
      throws IOException, InterruptedException {
    Trial trial = of(subject, contender.question());
    contender.check(trial.answer(), report);
    return trial;
  }

  /** Leaves it to the caller to report a wrong answer. */
  public static Trial of(Subject subject, Contender.Question question)
      throws IOException, InterruptedException {
    subject.host().tell("litter");
    subject.host().tell("stall");
    long start = System.nanoTime();
    Answer answer = question.ask(subject);
    double replyMs = (System.nanoTime() - start) / 1e6;
    Thread.sleep(AFTERMATH_MILLIS);
    return new Trial(subject.host().number("stall"), replyMs, answer);
  }
}
