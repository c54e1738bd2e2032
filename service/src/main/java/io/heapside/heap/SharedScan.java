package io.heapside.heap;

import io.heapside.heap.scan.Scan;
import java.util.concurrent.atomic.AtomicInteger;

/** One user's hold on a scan, which is closed when the last of them lets go. Close it once. */
record SharedScan(Scan scan, ScanCost cost, AtomicInteger users) implements AutoCloseable {
  SharedScan(Scan scan, ScanCost cost) {
    this(scan, cost, new AtomicInteger(1));
  }

  SharedScan share() {
    users.incrementAndGet();
    return this;
  }

  /** The same hold, with another account of its cost. */
  SharedScan costing(ScanCost total) {
    return new SharedScan(scan, total, users);
  }

  @Override
  public void close() {
    if (users.decrementAndGet() == 0) {
      scan.close();
    }
  }
}
