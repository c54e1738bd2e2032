package io.heapside.object.natives.apps;

import java.io.IOException;

/** Binds its native methods in every way. Its name and theirs need JNI's escapes. */
@SuppressWarnings({"unused", "UnicodeInCode"})
public final class Bind_ings {
  static final class Leaked {}

  static final class Unlinked {
    static native void hidden();
  }

  static native void byName();

  static native void overloaded(int[] numbers, String text);

  static native void overloaded();

  static native void café$();

  static native void registered();

  static native void later();

  static native void missing();

  static native void leak(Object object, int times);

  public static void main(String[] args) throws IOException {
    System.load(args[0]);
    byName();
    overloaded(null, null);
    café$();
    leak(new Leaked(), 1000);
    System.out.println("ready " + Unlinked.class);
    System.in.read();
    later();
    leak(new Leaked(), 234);
    System.out.println("changed");
    System.in.readAllBytes();
  }
}
