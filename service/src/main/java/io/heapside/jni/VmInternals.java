package io.heapside.jni;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;

/** What Java needs of HotSpot's description of itself. */
@JNINamespace("heapside")
public final class VmInternals {
  /**
   * The heap's address range, and how to get from objects to addresses.
   *
   * @param klassOffset where a Class object holds the address of HotSpot's Klass
   */
  public record Layout(long heapStart, long heapEnd, long klassOffset, boolean compressedOops) {
    @CalledByNative
    public Layout {}
  }

  private VmInternals() {}

  /** Throws a RuntimeException, with the reason, if a fork of this JVM gives no snapshot. */
  public static Layout read() {
    return nativeRead();
  }

  /** Throws a RuntimeException if this JVM does not describe its threads and their frames. */
  public static void checkFrames() {
    nativeCheckFrames();
  }

  /** The offset of a field that the JVM adds to a JDK class. JDK 21 and later. */
  public static long injectedFieldOffset(long klass, String name) {
    return nativeInjectedFieldOffset(klass, name);
  }

  private static native Layout nativeRead();

  private static native void nativeCheckFrames();

  private static native long nativeInjectedFieldOffset(long klass, String name);
}
