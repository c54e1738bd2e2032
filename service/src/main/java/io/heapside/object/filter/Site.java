package io.heapside.object.filter;

/** One place in an expression, as a function that CEL calls with its evaluated operands. */
@FunctionalInterface
interface Site {
  /** Refuses by throwing a {@link Fault}. */
  Object apply(Scope scope, Object[] operands);
}
