package io.heapside.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Aligned columns, numbers to the right. A long table is aligned block by block. */
final class TextTable implements Table {
  private static final int WIDEST = 200;
  private static final int CELLS_PER_BLOCK = 20_000;

  private final OutputStream out;
  private final int[] widths;
  private final boolean[] isNumeric;
  private final List<List<String>> block = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean hasHeading;

  TextTable(OutputStream out, int columns) {
    this.out = out;
    widths = new int[columns];
    isNumeric = new boolean[columns];
    Arrays.fill(isNumeric, true);
  }

  @Override
  public void row(List<String> cells) throws IOException {
    List<String> shown = cells.stream().map(this::shown).toList();
    for (int i = 0; i < widths.length; i++) {
      String cell = shown.get(i);
      widths[i] = Math.max(widths[i], widthOf(cell));
      isNumeric[i] &= !hasHeading || cell.isEmpty() || NUMBER.matcher(cell).matches();
    }
    hasHeading = true;
    block.add(shown);
    if (block.size() * widths.length >= CELLS_PER_BLOCK) {
      writeBlock();
    }
  }

  @Override
  public void warn(String note) {
    notes.add(note);
  }

  @Override
  public void remark(String note) {
    notes.add(note);
  }

  @Override
  public void end() throws IOException {
    writeBlock();
    writeLine("");
    for (String note : notes) {
      writeLine(Table.inert(note, c -> false));
    }
  }

  private String shown(String cell) {
    String inert = Table.inert(cell, c -> false);
    if (widthOf(inert) <= WIDEST) {
      return inert;
    }
    warn(CUT_CELL);
    return inert.substring(0, inert.offsetByCodePoints(0, WIDEST - 1)) + "…";
  }

  private void writeBlock() throws IOException {
    for (List<String> cells : block) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = cells.get(i);
        String padding = " ".repeat(widths[i] - widthOf(cell));
        line.append(isNumeric[i] ? padding + cell : cell + padding).append("  ");
      }
      writeLine(line.toString().stripTrailing());
    }
    block.clear();
  }

  private void writeLine(String line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
  }

  private static int widthOf(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
