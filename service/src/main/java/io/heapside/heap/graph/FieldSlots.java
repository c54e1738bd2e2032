package io.heapside.heap.graph;

import io.heapside.heap.jvmti.FieldIndexes;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import jdk.internal.misc.Unsafe;

/** How an engine numbers the fields of a class. */
public enum FieldSlots {
  /** By offset, in references. */
  OFFSET,
  JVMTI_INDEX;

  public static final int REFERENCE_BYTES = Unsafe.getUnsafe().arrayIndexScale(Object[].class);

  /**
   * Passes on the reference fields, static or not, that {@code owner} declares, each with its slot
   * in {@code type}, which is that class or a subclass. Of namesakes, only the first can be read.
   */
  public void forEach(Class<?> type, Class<?> owner, ObjIntConsumer<DeclaredField> visitor) {
    List<DeclaredField> fields = Classes.declaredFields(owner);
    int first = this == OFFSET || fields.isEmpty() ? 0 : FieldIndexes.first(type, owner);
    Set<String> names = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      DeclaredField field = fields.get(i);
      if (names.add(field.name()) && field.isReference()) {
        visitor.accept(field, this == OFFSET ? offsetSlot(field) : first + i);
      }
    }
  }

  private static int offsetSlot(DeclaredField field) {
    return (int)
        (Unsafe.getUnsafe().objectFieldOffset(field.owner(), field.name()) / REFERENCE_BYTES);
  }
}
