package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * JVMTI's pass over every object in the heap, which stops the application and cannot be cut short.
 * What it finds is held weakly: much of it can be garbage.
 */
@JNINamespace("heapside")
public final class HeapIteration implements AutoCloseable {
  final long pointer = nativeCreate();
  private Duration pause = Duration.ZERO;

  /** Finds up to {@code limit} direct instances of the classes. */
  public void run(Class<?>[] classes, int limit) {
    pause = Duration.ofNanos(nativeRun(pointer, classes, limit));
  }

  public Duration pause() {
    return pause;
  }

  public int size() {
    return nativeSize(pointer);
  }

  /** Null once it is collected. */
  public @Nullable Object get(int index) {
    return nativeGet(pointer, index);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate();

  private static native long nativeRun(long nativeHeapIteration, Class<?>[] classes, int limit);

  private static native int nativeSize(long nativeHeapIteration);

  private static native @Nullable Object nativeGet(long nativeHeapIteration, int index);

  private static native void nativeDestroy(long nativeHeapIteration);
}
