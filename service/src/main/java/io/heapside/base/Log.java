package io.heapside.base;

import java.util.regex.Pattern;

/** One line on standard error for each event. The host's logging framework is never touched. */
public final class Log {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private Log() {}

  /** Control characters are replaced, so text from a request cannot forge a line. */
  public static void line(String message) {
    System.err.println("[heapside] " + printable(message));
  }

  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
