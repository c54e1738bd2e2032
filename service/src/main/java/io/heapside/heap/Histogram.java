package io.heapside.heap;

import java.util.Comparator;
import java.util.List;

/** The live objects by class, the most bytes first. It holds names only, so it keeps no class. */
public record Histogram(List<Row> rows, ScanCost cost) {
  /** The name of the row for classes that were loaded or unloaded in the moment of the scan. */
  public static final String UNNAMED = "(transient classes)";

  public static final Comparator<Row> MOST_BYTES_FIRST =
      Comparator.comparingLong(Row::bytes).reversed().thenComparing(Row::className);

  public record Row(String className, String loader, long count, long bytes) {}

  public long objects() {
    return rows.stream().mapToLong(Row::count).sum();
  }

  public long bytes() {
    return rows.stream().mapToLong(Row::bytes).sum();
  }
}
