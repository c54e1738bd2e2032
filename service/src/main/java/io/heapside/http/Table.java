package io.heapside.http;

import io.heapside.heap.ScanCost;
import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** A list as rows of text, streamed. Whatever a cell holds stays inert. */
interface Table {
  Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?(E[-+]?[0-9]+)?");

  String CUT_CELL = "Cut: text that ends in … is longer. JSON has the rest.";

  void row(List<String> cells) throws IOException;

  /** Something that a reader must know before trusting the rows. It follows them. */
  void warn(String note);

  /** Something that is good to know. CSV leaves it out, so that it has rows only. */
  void remark(String note);

  void end() throws IOException;

  /** A limit that the caller chose needs no warning. */
  default void cutByLimit(boolean limitWasGiven, String rest) {
    if (limitWasGiven) {
      remark("Cut: " + rest);
    } else {
      warn("Cut: " + rest);
    }
  }

  static String describe(ScanCost cost) {
    return "The %s scan paused the application for %s ms."
        .formatted(cost.engine(), ScanParameters.millis(cost.pause()));
  }

  static Table open(Call call, ReplyFormat format, List<String> columns) throws IOException {
    Table table =
        format == ReplyFormat.CSV
            ? new CsvTable(call.stream("text/csv;charset=utf-8"), columns.size())
            : new TextTable(call.stream("text/plain;charset=utf-8"), columns.size());
    table.row(columns);
    return table;
  }

  /** Spells out whatever a terminal would act on: control codes, and changes of direction. */
  static String inert(String text, IntPredicate allowed) {
    StringBuilder inert = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (allowed.test(c) ? Character.OTHER_LETTER : Character.getType(c)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    inert.append(c == '\n' ? "\\n" : "\\u%04x".formatted(c));
                default -> inert.appendCodePoint(c);
              }
            });
    return inert.toString();
  }
}
