package io.heapside.heap.scan;

import io.heapside.base.HeapUse;
import io.heapside.jni.HeapIteration;
import java.time.Duration;
import java.util.List;

/** Finds instances by a pass over the whole heap, which cannot tell the live from the garbage. */
public final class InstanceSweep {
  private static final int MAX_INSTANCES = 400_000;

  private final PauseModel pauses = new PauseModel(0.4, 16 * HeapUse.MIB);

  public Duration estimatePause() {
    return pauses.estimate(HeapUse.used());
  }

  /** Stops nothing if there are no classes. */
  public void find(List<Class<?>> classes, HeapIteration into) {
    if (!classes.isEmpty()) {
      long used = HeapUse.used();
      into.run(classes.toArray(new Class<?>[0]), MAX_INSTANCES);
      pauses.record(used, into.pause());
    }
  }
}
