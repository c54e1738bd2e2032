package io.heapside.heap.scan;

import org.jspecify.annotations.Nullable;

/**
 * The live instances of one class.
 *
 * @param type null for classes that came or went in the moment of the scan, and cannot be named
 */
public record Tally(@Nullable Class<?> type, long count, long bytes) {
  public Tally plus(Tally other) {
    return new Tally(type, count + other.count, bytes + other.bytes);
  }
}
