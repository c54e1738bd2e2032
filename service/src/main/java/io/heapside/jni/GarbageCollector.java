package io.heapside.jni;

import io.heapside.bridge.JNINamespace;

/** The JVM's collector, through JVMTI. */
@JNINamespace("heapside")
public final class GarbageCollector {
  private GarbageCollector() {}

  /** Returns after a full collection, which {@code -XX:+DisableExplicitGC} does not prevent. */
  public static void run() {
    nativeRun();
  }

  private static native void nativeRun();
}
