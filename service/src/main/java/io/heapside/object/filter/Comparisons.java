package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.NULL;
import static io.heapside.object.filter.Operands.UNKNOWN;
import static io.heapside.object.filter.Operands.kindOf;
import static io.heapside.object.filter.Operands.plain;

import io.heapside.base.Problem;
import io.heapside.object.model.Contents;
import io.heapside.object.model.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Equality, order and membership, without the application's {@code equals} or {@code compareTo}.
 */
final class Comparisons {
  private static final int STEPS_PER_NESTED_LIST = Scope.STEPS / 1000;

  private Comparisons() {}

  /** Scalars are equal by value, lists by their elements, and other objects only to themselves. */
  static boolean equal(Scope scope, Object left, Object right, Doubt doubt) {
    Object a = plain(scope, left);
    Object b = plain(scope, right);
    if (a instanceof String x && b instanceof String y) {
      doubt.clear();
      scope.spendOnScan(Math.min(x.length(), y.length()));
      return x.equals(y);
    } else if (a instanceof Long x && b instanceof Long y) {
      doubt.clear();
      return x.equals(y);
    } else if (NULL.equals(a) || NULL.equals(b)) {
      return a.equals(b);
    } else if (a instanceof Value x && b instanceof Value y && isSame(x, y)) {
      doubt.clear();
      return true;
    } else if (isList(scope, a) && isList(scope, b)) {
      return equalLists(scope, a, b, doubt);
    }
    Object x = like(b, a);
    Object y = like(a, b);
    if (ScalarOrder.rank(x) != ScalarOrder.rank(y) || x instanceof List != y instanceof List) {
      doubt.raise(() -> neverEqual(x, y));
      return false;
    }
    doubt.clear();
    return ScalarOrder.isScalar(x) && !isNaN(x) && ScalarOrder.compare(x, y) == 0;
  }

  static Object ordered(
      Scope scope, String operator, Object left, Object right, IntPredicate test) {
    Object a = plain(scope, left);
    Object b = plain(scope, right);
    if (NULL.equals(a) || NULL.equals(b)) {
      return UNKNOWN;
    }
    Object x = like(b, a);
    Object y = like(a, b);
    if (!ScalarOrder.isScalar(x) || ScalarOrder.rank(x) != ScalarOrder.rank(y)) {
      throw Fault.mismatch(operator, a, b);
    }
    if (x instanceof String first && y instanceof String second) {
      scope.spendOnScan(Math.min(first.length(), second.length()));
    }
    return !isNaN(x) && !isNaN(y) && test.test(ScalarOrder.compare(x, y));
  }

  /** Whether a collection has the element, or a map the key. */
  static Object in(Scope scope, Object element, Object container, Doubt doubt) {
    Object wanted = plain(scope, element);
    Object whole = plain(scope, container);
    if (NULL.equals(whole)) {
      return UNKNOWN;
    }
    if (whole instanceof List<?> list) {
      scope.spend(list.size());
      return list.stream().anyMatch(item -> equal(scope, wanted, item, doubt));
    }
    Contents contents = Members.contentsOf(scope, "in", whole);
    if (contents.isMap()) {
      return Members.entry(scope, contents, wanted) != null;
    }
    boolean[] found = {false};
    contents.forEach(
        0,
        (key, item) -> {
          scope.spend(1);
          found[0] = equal(scope, wanted, item, doubt);
          return !found[0];
        });
    return found[0];
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isSame(Value a, Value b) {
    return a.object() == b.object();
  }

  private static boolean isList(Scope scope, Object plain) {
    return plain instanceof Value value
        ? (value.object() instanceof List || isArray(value.object()))
            && scope.reader.contents(value) != null
        : plain instanceof List;
  }

  private static boolean isArray(@Nullable Object object) {
    return object != null && object.getClass().isArray();
  }

  private static boolean equalLists(Scope scope, Object a, Object b, Doubt doubt) {
    // The price also bounds the recursion, for a list that holds itself.
    scope.spend(STEPS_PER_NESTED_LIST);
    if (Members.size(scope, a) != Members.size(scope, b)) {
      return false;
    }
    List<?> left = Members.elements(scope, a, 1);
    List<?> right = Members.elements(scope, b, 1);
    boolean equal = left.size() == right.size();
    for (int i = 0; equal && i < left.size(); i++) {
      equal = equal(scope, left.get(i), right.get(i), doubt);
    }
    return equal;
  }

  /** Beside a timestamp or a duration, text as a summary prints one is taken for one. */
  private static Object like(Object other, Object operand) {
    try {
      if (operand instanceof String text && other instanceof Instant) {
        return OffsetDateTime.parse(text).toInstant();
      } else if (operand instanceof String text && other instanceof Duration) {
        return Duration.parse(text);
      }
      return operand;
    } catch (DateTimeParseException e) {
      throw new Fault(
          "text is compared with "
              + kindOf(other)
              + "; write timestamp('2030-01-31T12:00:00Z') or duration('90s')");
    }
  }

  private static boolean isNaN(Object plain) {
    return plain instanceof Double number && number.isNaN();
  }

  private static Problem neverEqual(Object a, Object b) {
    return new Problem(
        Problem.Kind.BAD_REQUEST,
        "It compares %s with %s, which are never equal. Quote text and enum names, but no numbers."
            .formatted(kindOf(a), kindOf(b)));
  }
}
