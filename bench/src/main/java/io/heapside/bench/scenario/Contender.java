package io.heapside.bench.scenario;

import io.heapside.bench.report.Report;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.IOException;

/** One tool's way to answer one question. */
public record Contender(String name, Tool tool, Role role, Question question) {
  public enum Role {
    MEASURED,
    /** Slow, and held to no target, so it gets one host and one warm query. */
    SHOWN_ONCE,
    /** Counts garbage by design, so its wrong answer is shown and fails nothing. */
    INEXACT
  }

  public interface Question {
    Answer ask(Subject subject) throws IOException, InterruptedException;
  }

  void check(Answer answer, Report report) {
    if (!answer.right() && role != Role.INEXACT) {
      report.fault(name + " answered " + answer.text());
    }
  }
}
