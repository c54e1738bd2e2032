package io.heapside.heap.jvmti;

import io.heapside.jni.Classes;
import java.util.HashSet;
import java.util.Set;

/** JVMTI numbers the fields of all interfaces first, and then each class's from Object down. */
public final class FieldIndexes {
  private FieldIndexes() {}

  /** The index, in {@code type}, of the first field of that class or of a superclass. */
  public static int first(Class<?> type, Class<?> owner) {
    Set<Class<?>> before = new HashSet<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      addInterfaces(level, before);
    }
    for (Class<?> level = owner.getSuperclass(); level != null; level = level.getSuperclass()) {
      before.add(level);
    }
    return before.stream().mapToInt(each -> Classes.declaredFields(each).size()).sum();
  }

  private static void addInterfaces(Class<?> type, Set<Class<?>> into) {
    for (Class<?> direct : type.getInterfaces()) {
      if (into.add(direct)) {
        addInterfaces(direct, into);
      }
    }
  }
}
