package sample_app;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

/** Runs the static method that the first argument names. */
public class Main {
  @SuppressWarnings("restricted")
  public static void main(String[] args) throws Exception {
    System.loadLibrary("sample");
    Main.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void primitives() {
    print(() -> Types.nativePrimitives(
        true, (byte) -128, '\uffff', (short) -32768, Integer.MIN_VALUE, Long.MIN_VALUE, 1.5f, 0.1));
    print(Types::nativeResults);
  }

  static void references() {
    print(() -> Types.nativeReferences(
        String.class, new IOException("x"), new long[] {1}, new int[][] {{2}}, 3,
        new Types.Größe(4)));
    Types types = new Types();
    print(() -> types.nativeSelf() == types);
  }

  static void strings() {
    for (String text : new String[] {"", "a\0b", "é", "😀", "\ud800", null}) {
      print(() -> Types.utf8Length(text) + " " + Types.nativeThroughUtf8(text).equals(text));
    }
  }

  static void members() {
    Counter owner = new Counter();
    long counter = Counter.nativeCreate(owner);
    Counter.nativeAdd(counter, 1L << 40);
    Counter.nativeAdd(counter, 2);
    print(() -> Counter.nativeTotal(counter));
    print(() -> owner.nativeHolds(counter) + " " + new Counter().nativeHolds(counter));
    print(() -> Counter.nativeMax(Counter.nativeLimits()));
    print(() -> Counter.nativeTotal(0));
  }

  static void globals() {
    Object held = new Object();
    var weak = new WeakReference<>(held);
    long counter = Counter.nativeCreate(held);
    held = null;
    System.gc();
    print(() -> weak.refersTo(null) ? "collected" : "held");
    Counter.nativeDestroyOnAnotherThread(counter);
    System.gc();
    print(() -> weak.refersTo(null) ? "collected" : "held");
  }

  static void locals() {
    Shapes.Maker.nativeChurn(2_000);
    print(() -> "done");
  }

  static void constructors() {
    print(() -> Shapes.Maker.nativePoint(false));
    print(() -> Shapes.Maker.nativePoint(true));
    print(() -> Shapes.Maker.nativeLabelText("label"));
    print(() -> Shapes.Maker.nativeNameOf(Shapes.Maker.nativeInner(new Shapes(), "inner")));
  }

  static void receivers() {
    print(() -> Shapes.Maker.nativeNameOf(null));
    print(() -> Shapes.Maker.nativeNameOf("a string"));
  }

  static void javaExceptions() {
    fail("method", "constructor", "throw", "call while pending", "handled");
  }

  static void cppExceptions() {
    fail("std", "bad_alloc", "int", "std while pending", "cleared");
  }

  private static void fail(String... ways) {
    for (String how : ways) {
      print(() -> Failures.nativeFail(how));
    }
    print(() -> "unwound " + Failures.nativeUnwound());
  }

  private static void print(Supplier<Object> action) {
    try {
      System.out.println(action.get());
    } catch (Throwable e) {
      System.out.println(e);
    }
  }
}
