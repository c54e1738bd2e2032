package io.heapside.heap.snapshot;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a class by the address of its Klass, in 12 bytes a class: the heap may be nearly full. */
final class ClassesByKlass {
  private final long[] klasses;
  private final Class<?>[] classes;

  ClassesByKlass(Class<?>[] loaded, Landmarks landmarks) {
    klasses = new long[loaded.length];
    Arrays.setAll(klasses, i -> landmarks.klassOf(loaded[i]));
    Arrays.sort(klasses);
    classes = new Class<?>[loaded.length];
    for (Class<?> type : loaded) {
      classes[Arrays.binarySearch(klasses, landmarks.klassOf(type))] = type;
    }
  }

  @Nullable Class<?> get(long klass) {
    int index = Arrays.binarySearch(klasses, klass);
    return index < 0 ? null : classes[index];
  }
}
