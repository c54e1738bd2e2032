package io.heapside.jni;

import io.heapside.bridge.JNINamespace;

/** JVMTI's pass over every object in the heap. It stops the application and cannot be cut short. */
@JNINamespace("heapside")
public final class HeapIteration {
  private HeapIteration() {}

  /** Up to {@code limit} direct instances of the classes, whether live or garbage. */
  public static Object[] instances(Class<?>[] classes, int limit) {
    return nativeInstances(classes, limit);
  }

  private static native Object[] nativeInstances(Class<?>[] classes, int limit);
}
