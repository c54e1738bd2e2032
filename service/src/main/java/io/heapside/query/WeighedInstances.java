package io.heapside.query;

import io.heapside.heap.Instances;

/** Instances whose retained sizes are known. */
public interface WeighedInstances extends Instances {
  /** Of the one that {@link #forEach} has passed on at this position. Any thread may ask. */
  long retainedAt(long position);

  /** Whether an object may only have taken the place of the one that was weighed. */
  boolean isByPosition();
}
