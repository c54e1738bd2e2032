package io.heapside.retention.report;

import io.heapside.retention.graph.Tallies;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The largest rows of a table, by a 64-bit hash of their names. A row takes 24 bytes. */
final class Ledger {
  private final long[] hashes;
  private final long[] counts;
  private final long[] bytes;

  /** The most that a row which was left out can have had. */
  private final long cutoff;

  Ledger(Tallies table, int maxRows, IntFunction<String> nameOfRow) {
    int[] rows = table.largest(maxRows, table::bytes);
    long[] unsorted = Arrays.stream(rows).mapToLong(row -> hash(nameOfRow.apply(row))).toArray();
    hashes = Arrays.stream(unsorted).sorted().toArray();
    counts = new long[rows.length];
    bytes = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int at = Arrays.binarySearch(hashes, unsorted[i]);
      counts[at] += table.count(rows[i]);
      bytes[at] += table.bytes(rows[i]);
    }
    cutoff = rows.length < table.rows() - 1 ? table.bytes(rows[rows.length - 1]) : 0;
  }

  long count(String name) {
    int at = Arrays.binarySearch(hashes, hash(name));
    return at < 0 ? 0 : counts[at];
  }

  /** Never too few, so that growth is never overstated. */
  long bytes(String name) {
    int at = Arrays.binarySearch(hashes, hash(name));
    return at < 0 ? cutoff : bytes[at];
  }

  /** FNV-1a. */
  private static long hash(String name) {
    return name.chars()
        .asLongStream()
        .reduce(0xcbf29ce484222325L, (h, c) -> (h ^ c) * 0x100000001b3L);
  }
}
