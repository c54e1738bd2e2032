package io.heapside.bench.report;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** A Markdown table. */
public final class Table {
  private final StringBuilder text = new StringBuilder();

  public Table(String... headings) {
    row((Object[]) headings);
    text.append("|---".repeat(headings.length)).append("|\n");
  }

  public void row(Object... cells) {
    text.append(
        Arrays.stream(cells)
            .map(cell -> cell.toString().replace("|", "\\|"))
            .collect(joining(" | ", "| ", " |\n")));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
