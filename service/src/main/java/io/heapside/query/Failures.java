package io.heapside.query;

import io.heapside.object.filter.Expression;
import io.heapside.object.filter.Fault;
import org.jspecify.annotations.Nullable;

/** The objects for which one expression had no answer. */
final class Failures {
  private final @Nullable Expression expression;
  private long count;
  private @Nullable Fault example;

  Failures(@Nullable Expression expression) {
    this.expression = expression;
  }

  void add(Fault fault) {
    count++;
    example = fault;
  }

  void add(Failures others) {
    count += others.count;
    example = example == null ? others.example : example;
  }

  long count() {
    return count;
  }

  @Nullable String describe() {
    return expression == null || example == null ? null : example.describe(expression.parameter());
  }

  /** An expression that suits none of the objects is the caller's mistake, not a partial result. */
  void refuseIfAll(long evaluated) {
    if (expression == null) {
      return;
    }
    if (example != null && count == evaluated) {
      throw example.toProblem(expression.parameter());
    }
    if (count == 0) {
      expression.checkMeaning();
    }
  }
}
