package io.heapside.jni;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Reflection through JVMTI. Core reflection loads the types that members mention, which runs the
 * host's class loaders, and hides some JDK fields; this does neither.
 */
@JNINamespace("heapside")
public final class Classes {
  private static final int PREPARED = 2;
  private static final int INITIALIZED = 4;

  private Classes() {}

  /** Every class in the JVM, arrays and hidden classes included, and dead ones not yet unloaded. */
  public static Class<?>[] loaded() {
    return nativeLoaded();
  }

  /** In class-file order. Empty for an array, a primitive type, and a class not yet linked. */
  public static List<DeclaredField> declaredFields(Class<?> type) {
    List<DeclaredField> fields = new ArrayList<>();
    if (isLinked(type)) {
      nativeDeclaredFields(type, fields);
    }
    return fields;
  }

  /** By name and descriptor. Empty where {@link #declaredFields} is. */
  public static List<DeclaredMethod> declaredMethods(Class<?> type) {
    List<DeclaredMethod> methods = new ArrayList<>();
    if (isLinked(type)) {
      nativeDeclaredMethods(type, methods);
    }
    methods.sort(
        Comparator.comparing(DeclaredMethod::name).thenComparing(DeclaredMethod::descriptor));
    return methods;
  }

  /** The direct superinterfaces. Empty where {@link #declaredFields} is. */
  public static List<Class<?>> interfaces(Class<?> type) {
    return isLinked(type) ? List.of(nativeInterfaces(type)) : List.of();
  }

  /** JVMTI lists the members of linked classes only. */
  public static boolean isLinked(Class<?> type) {
    return (nativeStatus(type) & PREPARED) != 0;
  }

  public static boolean isInitialized(Class<?> type) {
    return (nativeStatus(type) & INITIALIZED) != 0;
  }

  /** The shallow size in bytes, padding included. */
  public static long sizeOf(Object object) {
    return nativeSizeOf(object);
  }

  @CalledByNative
  private static void addField(
      List<DeclaredField> fields, Class<?> owner, String name, String descriptor, int modifiers) {
    fields.add(new DeclaredField(owner, name, descriptor, modifiers));
  }

  @CalledByNative
  private static void addMethod(
      List<DeclaredMethod> methods, Class<?> owner, String name, String descriptor, int modifiers) {
    methods.add(new DeclaredMethod(owner, name, descriptor, modifiers));
  }

  private static native Class<?>[] nativeLoaded();

  private static native void nativeDeclaredMethods(Class<?> type, List<DeclaredMethod> methods);

  private static native Class<?>[] nativeInterfaces(Class<?> type);

  private static native void nativeDeclaredFields(Class<?> type, List<DeclaredField> fields);

  private static native int nativeStatus(Class<?> type);

  private static native long nativeSizeOf(Object object);
}
