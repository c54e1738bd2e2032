package io.heapside.object.call;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a request, before it is known what type it must have. */
public sealed interface Argument {
  /** A Boolean, Integer, Long, BigInteger, BigDecimal (for any fraction or exponent) or String. */
  record Literal(Object value) implements Argument {}

  /** An object in the heap, or null. */
  record Instance(@Nullable Object object) implements Argument {}

  /** A value that the request gives a type, as a cast does. */
  record Cast(Class<?> type, Argument value) implements Argument {}

  record Elements(List<Argument> elements) implements Argument {}

  record Entries(Map<String, Argument> entries) implements Argument {}
}
