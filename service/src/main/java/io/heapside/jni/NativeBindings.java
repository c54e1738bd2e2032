package io.heapside.jni;

import io.heapside.bridge.JNINamespace;

/** Reads from HotSpot's own memory which function a native method is bound to. */
@JNINamespace("heapside")
public final class NativeBindings {
  /** Bound with the rest of the library, unbound by the self-check, and never called. */
  static final class Probe {
    private Probe() {}

    static native void first();

    static native void second();
  }

  private NativeBindings() {}

  /**
   * The function's address, or zero if the method is unbound. The caller keeps the class alive.
   *
   * @param id from {@link Members}, of a native method
   * @throws RuntimeException with the reason, if this JVM fails the self-check
   */
  public static long functionOf(long id) {
    return nativeFunctionOf(Probe.class, id);
  }

  private static native long nativeFunctionOf(Class<?> probe, long id);
}
