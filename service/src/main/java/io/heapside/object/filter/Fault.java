package io.heapside.object.filter;

import io.heapside.base.Problem;

/**
 * An expression has no answer for one object, which is not the same as no match. The message names
 * kinds of values, never a value.
 */
public final class Fault extends RuntimeException {
  private final boolean isMasked;

  Fault(String reason) {
    this(reason, false);
  }

  private Fault(String reason, boolean isMasked) {
    super(reason, null, false, false);
    this.isMasked = isMasked;
  }

  static Fault masked() {
    return new Fault("it reads a masked value, which takes the admin token", true);
  }

  /** For another library's exception, whose message may quote a value. */
  static Fault unexplained() {
    return new Fault("its evaluation failed");
  }

  static Fault tooCostly() {
    return new Fault(
        "it is over the cost limit for one object; test the elements' class instead, or look at"
            + " less of each collection or text");
  }

  static Fault mismatch(String function, Object... operands) {
    StringBuilder reason = new StringBuilder(function.replace("_", "")).append(" does not take ");
    for (int i = 0; i < operands.length; i++) {
      reason.append(i == 0 ? "" : " and ").append(Operands.kindOf(operands[i]));
    }
    return new Fault(reason.toString());
  }

  public boolean isMasked() {
    return isMasked;
  }

  /** As in "where cannot be evaluated: > does not take text and a number." */
  public String describe(String parameter) {
    return parameter + " cannot be evaluated: " + getMessage() + ".";
  }

  public Problem toProblem(String parameter) {
    return new Problem(
            isMasked ? Problem.Kind.FORBIDDEN : Problem.Kind.BAD_REQUEST, describe(parameter))
        .with("parameter", parameter);
  }
}
