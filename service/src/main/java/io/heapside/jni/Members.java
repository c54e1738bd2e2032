package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import org.jspecify.annotations.Nullable;

/**
 * Calls methods and writes fields through JNI, past all access checks.
 *
 * <p>Nothing here is checked. The JVM can crash unless the id's class is alive, the receiver is an
 * instance of it (null for a static member, whose class must be initialized), and every value is of
 * its declared type. {@code types} has a descriptor's letter for each value, with {@code L} for any
 * reference. A primitive travels in its own box. Whatever the target throws comes through as it is.
 */
@JNINamespace("heapside")
public final class Members {
  private Members() {}

  /** Unlike JNI's GetMethodID, this does not initialize the class. */
  public static long idOf(DeclaredMethod method) {
    return nativeMethodId(method.owner(), method.name(), method.descriptor());
  }

  public static long idOf(DeclaredField field) {
    return nativeFieldId(field.owner(), field.name(), field.descriptor());
  }

  /** The class file's Signature attribute, which has the type arguments, if there is one. */
  public static @Nullable String methodSignature(long id) {
    return nativeMethodSignature(id);
  }

  public static @Nullable String fieldSignature(Class<?> owner, long id) {
    return nativeFieldSignature(owner, id);
  }

  /** Dispatches virtually. A void method gives null. */
  public static @Nullable Object call(
      Class<?> owner,
      @Nullable Object receiver,
      long id,
      char resultType,
      String types,
      @Nullable Object[] values) {
    Packed packed = Packed.of(types, values);
    return packed.result(
        resultType, nativeCall(owner, receiver, id, resultType, packed.bits, packed.references));
  }

  public static Object construct(Class<?> owner, long id, String types, @Nullable Object[] values) {
    Packed packed = Packed.of(types, values);
    return nativeConstruct(owner, id, packed.bits, packed.references);
  }

  public static @Nullable Object readStaticReference(Class<?> owner, long id) {
    return nativeAccess(owner, null, id, 'L', false, new long[1], new Object[0]);
  }

  /** Writes as to a volatile field, and returns what the field held just before. */
  public static @Nullable Object write(
      Class<?> owner, @Nullable Object holder, long id, char type, @Nullable Object value) {
    Packed packed = Packed.of(String.valueOf(type), new @Nullable Object[] {value});
    return packed.result(
        type, nativeAccess(owner, holder, id, type, true, packed.bits, packed.references));
  }

  /** Primitives as the bits of JNI's jvalue, and references beside them. */
  private static final class Packed {
    final long[] bits;
    final @Nullable Object[] references;

    private Packed(int count) {
      bits = new long[Math.max(1, count)];
      references = new Object[count];
    }

    static Packed of(String types, @Nullable Object[] values) {
      Packed packed = new Packed(types.length());
      for (int i = 0; i < types.length(); i++) {
        Object value = values[i];
        if (value == null || types.charAt(i) == 'L') {
          packed.references[i] = value;
          continue;
        }
        packed.bits[i] =
            switch (types.charAt(i)) {
              case 'Z' -> (Boolean) value ? 1 : 0;
              case 'C' -> (Character) value;
              case 'F' -> Float.floatToRawIntBits((Float) value);
              case 'D' -> Double.doubleToRawLongBits((Double) value);
              default -> ((Number) value).longValue();
            };
      }
      return packed;
    }

    @Nullable Object result(char type, @Nullable Object reference) {
      long result = bits[0];
      return switch (type) {
        case 'Z' -> Boolean.valueOf(result != 0);
        case 'B' -> Byte.valueOf((byte) result);
        case 'C' -> Character.valueOf((char) result);
        case 'S' -> Short.valueOf((short) result);
        case 'I' -> Integer.valueOf((int) result);
        case 'J' -> Long.valueOf(result);
        case 'F' -> Float.valueOf(Float.intBitsToFloat((int) result));
        case 'D' -> Double.valueOf(Double.longBitsToDouble(result));
        default -> reference;
      };
    }
  }

  private static native long nativeMethodId(Class<?> owner, String name, String descriptor);

  private static native long nativeFieldId(Class<?> owner, String name, String descriptor);

  private static native @Nullable String nativeMethodSignature(long id);

  private static native @Nullable String nativeFieldSignature(Class<?> owner, long id);

  private static native @Nullable Object nativeCall(
      Class<?> owner,
      @Nullable Object receiver,
      long id,
      char type,
      long[] bits,
      @Nullable Object[] references);

  private static native Object nativeConstruct(
      Class<?> owner, long id, long[] bits, @Nullable Object[] references);

  private static native @Nullable Object nativeAccess(
      Class<?> owner,
      @Nullable Object holder,
      long id,
      char type,
      boolean writes,
      long[] bits,
      @Nullable Object[] references);
}
