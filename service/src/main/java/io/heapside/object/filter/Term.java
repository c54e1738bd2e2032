package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.UNKNOWN;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelUnknownSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A translated expression of only sites, constants, {@code &&} and {@code ||}, which most are. It
 * runs without CEL's planner, whose frames and operand arrays would be garbage for each of millions
 * of objects. For one thread.
 */
@FunctionalInterface
interface Term {
  Object evaluate();

  /** Null if the expression needs more. */
  static @Nullable Term of(CelExpr node, Map<String, Cel.Binding> sites) {
    if (node.getKind() == CelExpr.ExprKind.Kind.CONSTANT) {
      Object value = valueOf(node.constant());
      return () -> value;
    } else if (node.getKind() != CelExpr.ExprKind.Kind.CALL) {
      return null;
    }
    List<CelExpr> arguments = node.call().args();
    Term[] operands = new Term[arguments.size()];
    for (int i = 0; i < operands.length; i++) {
      Term operand = of(arguments.get(i), sites);
      if (operand == null) {
        return null;
      }
      operands[i] = operand;
    }
    String name = node.call().function();
    if (name.equals("_&&_") || name.equals("_||_")) {
      return junction(operands[0], operands[1], name.equals("_||_"));
    }
    Cel.Binding site = sites.get(name);
    return site == null || site.takesUnknown() ? null : call(site.body(), operands);
  }

  private static Object valueOf(CelConstant constant) {
    return switch (constant.getKind()) {
      case BOOLEAN_VALUE -> constant.booleanValue();
      case INT64_VALUE -> constant.int64Value();
      case DOUBLE_VALUE -> constant.doubleValue();
      case STRING_VALUE -> constant.stringValue();
      case NULL_VALUE -> Operands.NULL;
      default -> throw new IllegalStateException("a translation has kept " + constant.getKind());
    };
  }

  /** Either side decides alone, even if the other is unknown. */
  private static Term junction(Term left, Term right, Boolean deciding) {
    return () -> {
      Object first = left.evaluate();
      if (deciding.equals(first)) {
        return first;
      }
      Object second = right.evaluate();
      return deciding.equals(second) || first instanceof Boolean ? second : UNKNOWN;
    };
  }

  private static Term call(Function<Object[], Object> body, Term[] operands) {
    Object[] values = new Object[operands.length];
    return () -> {
      boolean known = true;
      for (int i = 0; i < values.length; i++) {
        values[i] = operands[i].evaluate();
        known &= !(values[i] instanceof CelUnknownSet);
      }
      Object result = known ? body.apply(values) : UNKNOWN;
      // An idle evaluator keeps nothing alive.
      Arrays.fill(values, null);
      return result;
    };
  }
}
