package io.heapside.heap.scan;

import io.heapside.base.HeapUse;
import io.heapside.jni.HeapIteration;
import java.time.Duration;
import java.util.List;

/** Finds instances by a pass over the whole heap, which cannot tell the live from the garbage. */
public final class InstanceSweep {
  private static final int MAX_INSTANCES = 400_000;

  /** The objects found, and how long the application was stopped. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Found(Object[] objects, Duration pause) {
    public static final Found NOTHING = new Found(new Object[0], Duration.ZERO);
  }

  private final PauseModel pauses = new PauseModel(0.4, 16 * HeapUse.MIB);

  public Duration estimatePause() {
    return pauses.estimate(HeapUse.used());
  }

  public Found find(List<Class<?>> classes) {
    if (classes.isEmpty()) {
      return Found.NOTHING;
    }
    long used = HeapUse.used();
    long start = System.nanoTime();
    Object[] objects = HeapIteration.instances(classes.toArray(new Class<?>[0]), MAX_INSTANCES);
    Duration pause = Duration.ofNanos(System.nanoTime() - start);
    pauses.record(used, pause);
    return new Found(objects, pause);
  }
}
