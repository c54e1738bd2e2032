package io.heapside.heap.scan;

/** Hears from a running scan now and then. */
public interface ScanWatcher {
  /** Returns false if nobody waits for the scan any more. */
  boolean progressed(long objectsMarked);
}
