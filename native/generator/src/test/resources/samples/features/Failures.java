package sample_app;

import io.heapside.bridge.CalledByNative;
import java.io.IOException;

class Failures {
  @CalledByNative
  Failures() {
    throw new IllegalStateException("from a constructor");
  }

  @CalledByNative
  static int fail() throws IOException {
    throw new IOException("from Java");
  }

  @CalledByNative
  static void say(String text) {
    System.out.println(text);
  }

  static native String nativeFail(String how);

  static native int nativeUnwound();
}
