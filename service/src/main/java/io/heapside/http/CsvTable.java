package io.heapside.http;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** RFC 4180. A warning is a last record whose first cell starts with {@code #}. */
final class CsvTable implements Table {
  /** What makes a spreadsheet take a cell for a formula, full-width forms included. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[-=+@＝＋－＠]");

  private final CsvWriter csv;
  private final int columns;
  private final Set<String> warnings = new LinkedHashSet<>();

  CsvTable(OutputStream out, int columns) {
    this.csv = CsvWriter.builder().build(out);
    this.columns = columns;
  }

  @Override
  public void row(List<String> cells) throws IOException {
    try {
      csv.writeRecord(cells.stream().map(CsvTable::asText).toList());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void warn(String note) {
    warnings.add(note);
  }

  @Override
  public void remark(String note) {}

  @Override
  public void end() throws IOException {
    if (!warnings.isEmpty()) {
      List<String> last = new ArrayList<>(Collections.nCopies(columns, ""));
      last.set(0, "# " + String.join(" ", warnings));
      row(last);
    }
    csv.flush();
  }

  private static String asText(String cell) {
    String inert = Table.inert(cell, c -> c == '\n' || c == '\r' || c == '\t');
    boolean isFormula = FORMULA.matcher(inert).lookingAt() && !NUMBER.matcher(inert).matches();
    return isFormula ? "'" + inert : inert;
  }
}
