package sample_app;

import io.heapside.bridge.CalledByNative;

/** Has no namespace, and bindings only in nested classes. */
class Shapes {
  interface Named {
    @CalledByNative
    String name();
  }

  record Point(int x, int y) {
    @CalledByNative
    Point {}

    @CalledByNative(name = "Origin")
    Point() {
      this(0, 0);
    }
  }

  record Label(@CalledByNative String text) {
    @CalledByNative
    Label(String text) {
      this.text = text;
    }
  }

  class Inner implements Named {
    private final String name;

    @CalledByNative
    private Inner(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name + " of " + Shapes.this;
    }
  }

  static class Maker {
    static native Object nativePoint(boolean origin);

    static native String nativeLabelText(String text);

    static native Object nativeInner(Shapes outer, String name);

    static native String nativeNameOf(Object named);

    static native void nativeChurn(int count);
  }

  @Override
  public String toString() {
    return "outer";
  }
}
