package io.heapside.object.call;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Widening and boxing, as the Java language has them. */
final class Primitives {
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);
  private static final Map<Class<?>, Class<?>> BOXES =
      JavaType.PRIMITIVES.values().stream()
          .collect(Collectors.toMap(p -> p, p -> MethodType.methodType(p).wrap().returnType()));
  private static final Map<Class<?>, Class<?>> UNBOXED =
      BOXES.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

  private Primitives() {}

  /** Also true for equal types. */
  static boolean widens(Class<?> from, Class<?> to) {
    int rank = WIDENING.indexOf(from == char.class ? short.class : from);
    return from == to || (rank >= 0 && rank < WIDENING.indexOf(to));
  }

  static Object widen(Object box, Class<?> to) {
    if (box.getClass() == boxed(to)) {
      return box;
    }
    Object cell = Array.newInstance(to, 1);
    Array.set(cell, 0, box);
    return Array.get(cell, 0);
  }

  /** Any other class is returned as it is, here and in {@link #unboxed}. */
  static Class<?> boxed(Class<?> type) {
    return BOXES.getOrDefault(type, type);
  }

  static Class<?> unboxed(Class<?> type) {
    return UNBOXED.getOrDefault(type, type);
  }
}
