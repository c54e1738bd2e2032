package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Looks at threads' compiled frames without stopping the threads. */
@JNINamespace("heapside")
public final class CompiledFrames {
  private CompiledFrames() {}

  /**
   * About how many frames of each of these platform threads have an object that the JIT has found
   * not to escape. Throws a RuntimeException if this JVM does not describe its code cache.
   */
  public static double meanWithLocalObjects(List<Thread> threads) {
    Unsafe unsafe = Unsafe.getUnsafe();
    long[] addresses = new long[threads.size()];
    try {
      long offset = unsafe.objectFieldOffset(Thread.class, "eetop");
      for (int i = 0; i < addresses.length; i++) {
        addresses[i] = unsafe.getLong(threads.get(i), offset);
      }
    } catch (InternalError noSuchField) {
      throw new UnsupportedOperationException(noSuchField);
    }
    return nativeMeanWithLocalObjects(addresses);
  }

  private static native double nativeMeanWithLocalObjects(long[] threads);
}
