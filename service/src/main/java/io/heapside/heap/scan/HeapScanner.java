package io.heapside.heap.scan;

import java.time.Duration;

/** An engine that finds the live objects. */
public interface HeapScanner {
  /** As replies spell it. */
  String name();

  /**
   * How long a scan would stop the application now. Any thread may ask.
   *
   * @throws ScanFailure if the engine cannot serve this JVM
   */
  Duration estimatePause() throws ScanFailure;

  /** The same for a scan that exports the graph. */
  default Duration estimateGraphPause() throws ScanFailure {
    return estimatePause();
  }

  /** Refuses if there is too little memory for a scan now. Any thread may ask. */
  default void checkMemory() throws ScanFailure {}

  /** One scan at a time, on a SidecarThread. */
  Scan scan(ScanPlan plan, ScanWatcher watcher) throws ScanFailure;
}
