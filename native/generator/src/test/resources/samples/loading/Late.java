import io.heapside.bridge.CalledByNative;

class Late {
  @CalledByNative
  static int answer() {
    if (Boolean.getBoolean("broken")) {
      throw new IllegalStateException("broken");
    }
    return 42;
  }

  static native int nativeAsk();

  static native int nativeEarlyValue();
}
