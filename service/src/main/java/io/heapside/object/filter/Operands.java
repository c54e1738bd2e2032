package io.heapside.object.filter;

import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelAttribute;
import dev.cel.runtime.CelUnknownSet;
import io.heapside.object.model.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;

/**
 * What flows through an expression. A path yields a {@link Value}, which an operator first makes
 * plain: a Boolean, Long, Double, BigDecimal, String, Instant, Duration or {@link #NULL}. Any other
 * object stays a Value, so CEL never holds one whose methods are the application's.
 */
final class Operands {
  static final Object NULL = NullValue.NULL_VALUE;

  /**
   * What lies beyond a null or a fault. CEL carries it through operators, and drops it where the
   * other side of {@code &&} or {@code ||} decides, all without the cost of an exception.
   */
  static final Object UNKNOWN = CelUnknownSet.create(CelAttribute.EMPTY);

  private static final int MAX_HOLDERS = 8;

  private Operands() {}

  static Object plain(Scope scope, Object operand) {
    if (!(operand instanceof Value value)) {
      return operand;
    }
    for (int holders = 0; holders < MAX_HOLDERS; holders++) {
      if (value.isMasked()) {
        throw Fault.masked();
      }
      Object object = value.object();
      if (object == null) {
        return NULL;
      }
      Object scalar = value.isPrimitive() ? object : scope.reader.scalar(value);
      if (scalar != null) {
        return ofScalar(scope, object, scalar);
      }
      Value held = scope.reader.held(value);
      if (held == null) {
        return value;
      }
      value = held;
    }
    throw Fault.tooCostly();
  }

  private static Object ofScalar(Scope scope, Object object, Object scalar) {
    if (scalar instanceof String text) {
      return object instanceof String ? text : timeOrText(scope, object, text);
    } else if (scalar instanceof Integer || scalar instanceof Short || scalar instanceof Byte) {
      return ((Number) scalar).longValue();
    } else if (scalar instanceof Long || scalar instanceof Double || scalar instanceof Boolean) {
      return scalar;
    } else if (scalar instanceof Float single) {
      // As a summary prints it, so that 0.1f equals 0.1.
      return Double.valueOf(single.toString());
    } else if (scalar instanceof BigInteger whole) {
      return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : new BigDecimal(whole);
    } else if (scalar instanceof CharSequence text) {
      scope.spendOnCopy(text.length());
      return text.toString();
    }
    return scalar instanceof BigDecimal ? scalar : scalar.toString();
  }

  /** The java.time classes are final, so their methods are the JDK's. */
  private static Object timeOrText(Scope scope, Object object, String text) {
    if (object instanceof Instant || object instanceof Duration) {
      return object;
    } else if (object instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (object instanceof ZonedDateTime time) {
      return time.toInstant();
    }
    scope.spendOnCopy(text.length());
    return object instanceof Date ? Instant.parse(text) : text;
  }

  static String kindOf(Object plain) {
    if (plain instanceof Value value) {
      Object object = value.object();
      return object == null ? "null" : "a " + object.getClass().getTypeName();
    } else if (plain instanceof String) {
      return "text";
    } else if (plain instanceof Number) {
      return plain instanceof Long ? "an integer" : "a decimal number";
    } else if (plain instanceof Boolean) {
      return "a boolean";
    } else if (plain instanceof Instant) {
      return "a timestamp";
    } else if (plain instanceof Duration) {
      return "a duration";
    }
    return plain instanceof List ? "a list" : "null";
  }
}
