package io.heapside.object.model;

import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * A readable field. It does not refer to its class, so a cache of slots keeps no loader alive.
 *
 * @param reader unchecked: anything but an instance of the field's class (for a static field, the
 *     {@code Class} itself) can crash the JVM
 */
record Slot(FieldRole role, boolean isPrimitive, Function<Object, @Nullable Object> reader) {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  static Slot of(DeclaredField field, FieldRole role) {
    long offset = UNSAFE.objectFieldOffset(field.owner(), field.name());
    return new Slot(role, !field.isReference(), readerAt(offset, field.descriptor().charAt(0)));
  }

  /**
   * The fields of {@code owner} that may be read in an instance of {@code type}. Offsets are found
   * by name, so of an obfuscator's namesakes within one class only the first is safe to read.
   */
  static List<DeclaredField> readableFields(Class<?> owner, Class<?> type) {
    Set<String> taken = new HashSet<>();
    if (owner == Reference.class) {
      // The collector's list, which links unrelated references.
      taken.add("discovered");
      if (!hasReadableReferent(type)) {
        taken.add("referent");
      }
    }
    return Classes.declaredFields(owner).stream().filter(f -> taken.add(f.name())).toList();
  }

  /** Reading the referent of a {@link PhantomReference} or a finalizer would resurrect it. */
  private static boolean hasReadableReferent(Class<?> type) {
    return WeakReference.class.isAssignableFrom(type) || SoftReference.class.isAssignableFrom(type);
  }

  @Nullable Object read(Object holder) {
    return reader.apply(holder);
  }

  private static Function<Object, @Nullable Object> readerAt(long offset, char type) {
    return switch (type) {
      case 'Z' -> holder -> UNSAFE.getBooleanVolatile(holder, offset);
      case 'B' -> holder -> UNSAFE.getByteVolatile(holder, offset);
      case 'C' -> holder -> UNSAFE.getCharVolatile(holder, offset);
      case 'S' -> holder -> UNSAFE.getShortVolatile(holder, offset);
      case 'I' -> holder -> UNSAFE.getIntVolatile(holder, offset);
      case 'J' -> holder -> UNSAFE.getLongVolatile(holder, offset);
      case 'F' -> holder -> UNSAFE.getFloatVolatile(holder, offset);
      case 'D' -> holder -> UNSAFE.getDoubleVolatile(holder, offset);
      default -> holder -> UNSAFE.getReferenceVolatile(holder, offset);
    };
  }
}
