import io.heapside.bridge.CalledByNative;

/** Its initializer runs inside JNI_OnLoad, and needs the bindings of a class that sorts later. */
class Early {
  static final int VALUE = Late.nativeAsk();

  @CalledByNative
  static int value() {
    return VALUE;
  }
}
