package io.heapside.jni;

import io.heapside.bridge.JNINamespace;

/** ZGC and Shenandoah make a thread wait for memory, and count that nowhere that Java can read. */
@JNINamespace("heapside")
public final class AllocationStalls {
  private static final long WATCHED_NANOS = 50_000_000;

  private AllocationStalls() {}

  /** Call it while there is room to load this class. */
  public static void load() {}

  /**
   * Whether some platform thread is running bytecode, and yet for the next 50 ms Java threads get
   * under a fifth both of what they ask for and of the process's processor time. It needs no heap.
   */
  public static boolean areHoldingUp() {
    return nativeAreHoldingUp(WATCHED_NANOS, Runtime.getRuntime().availableProcessors());
  }

  private static native boolean nativeAreHoldingUp(long nanos, int processors);
}
