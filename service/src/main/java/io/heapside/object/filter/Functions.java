package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.NULL;
import static io.heapside.object.filter.Operands.UNKNOWN;
import static io.heapside.object.filter.Operands.plain;

import com.google.common.base.Ascii;
import io.heapside.object.model.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every operator and function that an expression may use. None is a method of the application. */
final class Functions {
  static final String LISTED =
      "size, contains, startsWith, endsWith, matches, lowerAscii, upperAscii, int, double, string,"
          + " timestamp, duration, now, className, getFullYear and the like, has, exists, all,"
          + " exists_one, filter and map";

  private Functions() {}

  /** Null if there is none of that name. A receiver counts as the first operand. */
  static @Nullable Site find(String name, int operands, Doubt doubt) {
    return switch (name + "/" + operands) {
      case "_==_/2" -> (scope, x) -> Comparisons.equal(scope, x[0], x[1], doubt);
      case "_!=_/2" -> (scope, x) -> !Comparisons.equal(scope, x[0], x[1], doubt);
      case "_<_/2" -> ordered(name, order -> order < 0);
      case "_<=_/2" -> ordered(name, order -> order <= 0);
      case "_>_/2" -> ordered(name, order -> order > 0);
      case "_>=_/2" -> ordered(name, order -> order >= 0);
      case "@in/2" -> (scope, x) -> Comparisons.in(scope, x[0], x[1], doubt);
      case "_[_]/2" -> (scope, x) -> Members.index(scope, x[0], x[1], doubt);
      case "!_/1" -> (scope, x) -> condition(scope, x[0]) instanceof Boolean is ? !is : UNKNOWN;
      case "size/1" -> onPlain((scope, x) -> Members.size(scope, x[0]));
      case "contains/2" -> (scope, x) -> contains(scope, x, doubt);
      case "startsWith/2" -> onTexts(name, String::startsWith);
      case "endsWith/2" -> onTexts(name, String::endsWith);
      case "lowerAscii/1" -> onText(name, Ascii::toLowerCase);
      case "upperAscii/1" -> onText(name, Ascii::toUpperCase);
      case "className/1" -> Functions::className;
      case "now/0" -> (scope, x) -> scope.now;
      case "_+_/2", "_-_/2", "_*_/2", "_/_/2", "_%_/2", "-_/1", "int/1", "double/1", "string/1" ->
          standard(name);
      case "timestamp/1", "duration/1" -> standard(name);
      default -> operands > 0 && Cel.isTimeAccessor(name) ? standard(name) : null;
    };
  }

  /** A Boolean, or unknown for null. */
  static Object condition(Scope scope, Object operand) {
    Object plain = plain(scope, operand);
    if (plain instanceof Boolean) {
      return plain;
    } else if (NULL.equals(plain)) {
      return UNKNOWN;
    }
    throw new Fault(Operands.kindOf(plain) + " is no condition; compare it with something");
  }

  /** Makes the operands plain. With a null among them, the result is unknown. */
  static Site onPlain(Site site) {
    return (scope, operands) -> {
      for (int i = 0; i < operands.length; i++) {
        operands[i] = plain(scope, operands[i]);
        if (NULL.equals(operands[i])) {
          return UNKNOWN;
        }
      }
      return site.apply(scope, operands);
    };
  }

  private static Site ordered(String name, IntPredicate test) {
    return (scope, x) -> Comparisons.ordered(scope, name, x[0], x[1], test);
  }

  private static Site onText(String name, UnaryOperator<String> change) {
    return onPlain(
        (scope, x) -> {
          if (!(x[0] instanceof String text)) {
            throw Fault.mismatch(name, x);
          }
          scope.spendOnCopy(text.length());
          return change.apply(text);
        });
  }

  private static Site onTexts(String name, BiPredicate<String, String> test) {
    return onPlain(
        (scope, x) -> {
          if (!(x[0] instanceof String text && x[1] instanceof String part)) {
            throw Fault.mismatch(name, x);
          }
          scope.spendOnScan(part.length());
          return test.test(text, part);
        });
  }

  private static Object contains(Scope scope, Object[] operands, Doubt doubt) {
    Object whole = plain(scope, operands[0]);
    Object part = plain(scope, operands[1]);
    if (!(whole instanceof String text)) {
      return Comparisons.in(scope, part, whole, doubt);
    } else if (part instanceof String wanted) {
      scope.spendOnScan(text.length() * (1L + wanted.length() / 16));
      return text.contains(wanted);
    } else if (NULL.equals(part)) {
      return UNKNOWN;
    }
    throw Fault.mismatch("contains", whole, part);
  }

  private static Object className(Scope scope, Object[] operands) {
    if (!(operands[0] instanceof Value value)) {
      throw Fault.mismatch("className", operands);
    } else if (value.isMasked()) {
      // Nothing leads on from a masked root, so the operand is the root itself.
      if (scope.root.isMasked() && scope.listedClass != null) {
        return scope.listedClass.getTypeName();
      }
      throw Fault.masked();
    }
    Object object = value.object();
    return object == null ? NULL : object.getClass().getTypeName();
  }

  /** CEL's own function, after an integer beside a decimal number has become a double too. */
  private static Site standard(String name) {
    return onPlain(
        (scope, x) -> {
          if (name.equals("string") && x[0] instanceof BigDecimal exact) {
            return exact.toString();
          }
          boolean decimal = false;
          for (Object operand : x) {
            decimal |= operand instanceof Double || operand instanceof BigDecimal;
            if (operand instanceof String text) {
              scope.spendOnCopy(text.length());
            } else if (operand instanceof List<?> list) {
              scope.spend(list.size());
            }
          }
          if (decimal) {
            Arrays.setAll(x, i -> x[i] instanceof Number n ? (Object) n.doubleValue() : x[i]);
          }
          return Cel.callStandard(name, x);
        });
  }
}
