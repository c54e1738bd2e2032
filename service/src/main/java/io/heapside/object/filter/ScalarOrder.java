package io.heapside.object.filter;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** A total order of the scalars that {@link Evaluator#scalar} gives: by kind, and then by value. */
public final class ScalarOrder {
  static final int NO_SCALAR = -1;

  private ScalarOrder() {}

  static boolean isScalar(Object key) {
    return rank(key) != NO_SCALAR;
  }

  /** Numbers compare exactly whatever their types, with NaN last. Text goes by UTF-16 units. */
  public static int compare(Object a, Object b) {
    if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    } else if (a instanceof Number x && b instanceof Number y) {
      return compareNumbers(x, y);
    } else if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    } else if (a instanceof Instant x && b instanceof Instant y) {
      return x.compareTo(y);
    } else if (a instanceof Duration x && b instanceof Duration y) {
      return x.compareTo(y);
    }
    return Integer.compare(rank(a), rank(b));
  }

  static int rank(Object plain) {
    if (plain instanceof Number) {
      return 1;
    } else if (plain instanceof String) {
      return 2;
    } else if (plain instanceof Instant) {
      return 3;
    } else if (plain instanceof Duration) {
      return 4;
    }
    return plain instanceof Boolean ? 0 : NO_SCALAR;
  }

  private static int compareNumbers(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return x.compareTo(y);
    } else if (fitsDouble(a) && fitsDouble(b)) {
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    } else if (a instanceof Double x && !Double.isFinite(x)) {
      return x.compareTo(0.0);
    } else if (b instanceof Double y && !Double.isFinite(y)) {
      return Double.compare(0.0, y);
    }
    return decimal(a).compareTo(decimal(b));
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Double
        || (number instanceof Long whole && whole > -(1L << 53) && whole < 1L << 53);
  }

  /** A double counts as the digits that it prints as, so 19.9 equals the BigDecimal 19.90. */
  private static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal exact) {
      return exact;
    }
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : BigDecimal.valueOf(number.doubleValue());
  }
}
