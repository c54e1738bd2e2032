package io.heapside.jni;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;

/** Counts JNI global references in a walk of the roots alone, which leaves no tags. */
@JNINamespace("heapside")
public final class GlobalRoots {
  /**
   * What a walk found.
   *
   * @param byClass first the count for classes that were in neither list, then one for each class
   * @param complete false if the time ran out
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Counts(long[] byClass, long pauseNanos, boolean complete) {
    @CalledByNative
    public Counts {}
  }

  private GlobalRoots() {}

  /** Stops the application. References to the hidden classes and their instances are left out. */
  public static Counts count(Class<?>[] counted, Class<?>[] hidden, long maxPauseNanos) {
    return nativeCount(counted, hidden, maxPauseNanos);
  }

  private static native Counts nativeCount(Class<?>[] counted, Class<?>[] hidden, long nanos);
}
