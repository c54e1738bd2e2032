public class Plugin {
  @SuppressWarnings("restricted")
  public static void main(String[] args) {
    try {
      System.loadLibrary("sample");
    } catch (ExceptionInInitializerError | NoClassDefFoundError e) {
      System.out.println(e.getCause());
    }
    try {
      System.out.println(Late.nativeEarlyValue());
    } catch (UnsatisfiedLinkError e) {
      System.out.println("unbound");
    }
  }
}
