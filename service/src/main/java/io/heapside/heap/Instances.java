package io.heapside.heap;

import java.util.function.Consumer;

/** The live instances of a selection. It keeps them alive, so close it with the request. */
public interface Instances extends AutoCloseable {
  /** Exact, however few were wanted. */
  long count();

  /** The sum of their shallow sizes. */
  long bytes();

  ScanCost cost();

  /**
   * Passes on as many distinct instances as were wanted, or all if there are fewer. Holds only a
   * bounded number at a time. Returns how many it fell short by: those have died or changed holders
   * since the scan.
   */
  long forEach(Consumer<Object> visitor);

  @Override
  void close();
}
