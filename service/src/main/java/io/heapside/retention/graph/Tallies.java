package io.heapside.retention.graph;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * Rows of counts and bytes, found by a pair of ints. It makes no garbage for each node, and takes
 * no new rows once it has {@link #MAX_ROWS}, which are about 4 MB.
 */
public final class Tallies {
  public static final int MAX_ROWS = 1 << 17;

  /** The row for whatever came after the table was full. Its pair is (0, 0). */
  public static final int OVERFLOW = 0;

  private int[] table = new int[128];
  private long[] keys = new long[64];
  private long[] bytes = new long[64];
  private int[] counts = new int[64];
  private int[] examples = new int[64];
  private int rows = 1;

  public int row(int first, int second) {
    long key = (long) first << 32 | Integer.toUnsignedLong(second);
    int at = find(key);
    if (table[at] == OVERFLOW && rows < MAX_ROWS) {
      if (rows == keys.length) {
        grow();
        at = find(key);
      }
      keys[rows] = key;
      table[at] = rows++;
    }
    return table[at];
  }

  /** The first node of a row becomes its example. */
  public void add(int first, int second, int node, long size) {
    int row = row(first, second);
    if (counts[row]++ == 0) {
      examples[row] = node;
    }
    bytes[row] += size;
  }

  /** Rows are numbered below this. */
  public int rows() {
    return rows;
  }

  public int first(int row) {
    return (int) (keys[row] >> 32);
  }

  public int second(int row) {
    return (int) keys[row];
  }

  public long count(int row) {
    return counts[row];
  }

  public long bytes(int row) {
    return bytes[row];
  }

  public int example(int row) {
    return examples[row];
  }

  public long totalCount() {
    return Arrays.stream(counts).asLongStream().sum();
  }

  public long totalBytes() {
    return Arrays.stream(bytes).sum();
  }

  /** The heaviest first, and never {@link #OVERFLOW}. */
  public int[] largest(int limit, IntToLongFunction weightOfRow) {
    Largest largest = new Largest(limit);
    for (int row = 1; row < rows; row++) {
      largest.offer(row, weightOfRow.applyAsLong(row));
    }
    return largest.items();
  }

  private int find(long key) {
    int mask = table.length - 1;
    int at = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    while (table[at] != OVERFLOW && keys[table[at]] != key) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * rows);
    bytes = Arrays.copyOf(bytes, 2 * rows);
    counts = Arrays.copyOf(counts, 2 * rows);
    examples = Arrays.copyOf(examples, 2 * rows);
    table = new int[4 * rows];
    for (int row = 1; row < rows; row++) {
      table[find(keys[row])] = row;
    }
  }
}
