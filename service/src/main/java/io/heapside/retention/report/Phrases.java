package io.heapside.retention.report;

import static io.heapside.base.HeapUse.MIB;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Locale;

/** Sizes, shares and text from the heap, as a sentence has them. */
final class Phrases {
  private static final int LONGEST_TEXT = 200;

  private Phrases() {}

  static String bytes(long bytes) {
    if (bytes < MIB) {
      return String.format(Locale.ROOT, "%,d bytes", bytes);
    }
    return bytes < 1024 * MIB
        ? String.format(Locale.ROOT, "%.1f MiB", (double) bytes / MIB)
        : String.format(Locale.ROOT, "%.1f GiB", (double) bytes / (1024 * MIB));
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Rounded down, so that 100% means all. */
  static String percent(long part, long whole) {
    return 100 * part / Math.max(whole, 1) + "%";
  }

  /** A fraction of one, to four places. */
  static double share(long part, long whole) {
    return Math.floor(1e4 * (double) part / (double) Math.max(whole, 1)) / 1e4;
  }

  static String cut(CharSequence text) {
    return text.length() <= LONGEST_TEXT
        ? text.toString()
        : text.subSequence(0, LONGEST_TEXT) + "…";
  }

  static String quoted(CharSequence text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(cut(text))) + '"';
  }
}
