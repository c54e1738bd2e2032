package io.heapside.retention.graph;

/** An array of ints that may lie outside the Java heap. It starts as zeros. */
public interface Words extends AutoCloseable {
  int get(long index);

  void set(long index, int value);

  /** Makes the indexes below {@code length} usable. */
  void ensure(long length);

  /** Ensures the index, and sets it. */
  default void put(long index, int value) {
    ensure(index + 1);
    set(index, value);
  }

  /** Any later use throws. It may be called again. */
  @Override
  void close();
}
