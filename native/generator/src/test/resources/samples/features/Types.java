package sample_app;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;
import java.io.IOException;
import java.util.List;

/** Each native method passes its arguments back to Java. */
@JNINamespace("a::b")
class Types {
  static native String nativePrimitives(
      boolean z, byte b, char c, short s, int i, long j, float f, double d);

  // The parameters are named after C++ keywords, macros and the bridge's own variables.
  static native <T extends Number> String nativeReferences(
      Class<?> env, IOException self, long[] delete, int[][] errno, T linux, Größe... $);

  static native String nativeResults();

  static native String nativeThroughUtf8(String text);

  static native int utf8Length(String text);

  native Object nativeSelf();

  record Größe(int value) {}

  @CalledByNative
  private static String show(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
    return List.of(z, b, (int) c, s, i, j, f, d).toString();
  }

  @CalledByNative(name = "showReferences")
  private static <T extends Number> String show(
      Class<?> type, IOException e, long[] longs, int[][] ints, T number, Größe... rest) {
    return List.of(type, e, longs[0], ints[0][0], number, rest[0].value()).toString();
  }

  @CalledByNative static boolean z() { return true; }
  @CalledByNative static byte b() { return Byte.MAX_VALUE; }
  @CalledByNative static char c() { return '\u8000'; }
  @CalledByNative static short s() { return Short.MAX_VALUE; }
  @CalledByNative static int i() { return Integer.MAX_VALUE; }
  @CalledByNative static long j() { return Long.MAX_VALUE; }
  @CalledByNative static float f() { return -0.25f; }
  @CalledByNative static double d() { return Double.MIN_VALUE; }
}
