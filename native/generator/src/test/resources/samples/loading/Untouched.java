/** Has native methods only, so loading the library has no need to initialize it. */
class Untouched {
  static {
    System.out.println("Untouched was initialized");
  }

  static native void nativeNothing();
}
