package io.heapside.base;

/** One line on standard error for each event. The host's logging framework is never touched. */
public final class Log {
  private static final char LINE_SEPARATOR = 0x2028;
  private static final char PARAGRAPH_SEPARATOR = 0x2029;

  private Log() {}

  /** Control characters are replaced, so text from a request cannot forge a line. */
  public static void line(String message) {
    System.err.println("[heapside] " + printable(message));
  }

  public static String printable(String text) {
    char[] shown = text.toCharArray();
    for (int i = 0; i < shown.length; i++) {
      if (Character.isISOControl(shown[i])
          || shown[i] == LINE_SEPARATOR
          || shown[i] == PARAGRAPH_SEPARATOR) {
        shown[i] = '?';
      }
    }
    return new String(shown);
  }
}
