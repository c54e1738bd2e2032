package sample_app;

import io.heapside.bridge.JNINamespace;
import io.heapside.bridge.NativeClassQualifiedName;

@JNINamespace("a::b")
class Counter {
  static native long nativeCreate(Object held);

  static native void nativeAdd(long nativeCounter, long amount);

  static native long nativeTotal(long nativeCounter);

  native boolean nativeHolds(long nativeCounter);

  static native void nativeDestroyOnAnotherThread(long nativeCounter);

  static native long nativeLimits();

  @NativeClassQualifiedName("Counter::Limits")
  static native int nativeMax(long pointer);
}
