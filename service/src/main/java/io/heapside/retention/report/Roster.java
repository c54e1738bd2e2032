package io.heapside.retention.report;

import io.heapside.base.HeapUse;
import io.heapside.heap.Heap;
import io.heapside.heap.Instances;
import io.heapside.heap.ScanOptions;
import io.heapside.heap.scan.Selection;
import io.heapside.retention.Need;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A class's instances, fetched before the graph so that its export can name the node of each. It
 * keeps them alive, so it must not outlive its request.
 *
 * @param objects null if there are too many
 * @param pause what fetching them has cost this request, as has {@code duration}
 */
public record Roster(@Nullable List<Object> objects, Duration pause, Duration duration) {
  private static final int MOST = 100_000;
  private static final int MOST_IN_A_FULL_HEAP = 10_000;

  /** Scans, unless the options accept an earlier result. */
  public static Roster fetch(Heap heap, LongFunction<Selection> wanting, ScanOptions options) {
    int most = HeapUse.hasRoom(48 * HeapUse.MIB) ? MOST : MOST_IN_A_FULL_HEAP;
    long start = System.nanoTime();
    try (Instances instances = heap.instances(wanting.apply(most), options)) {
      List<Object> objects = null;
      if (instances.count() <= most) {
        objects = new ArrayList<>();
        instances.forEach(objects::add);
      }
      boolean isReused = instances.cost().startedAt() - start < 0;
      return isReused
          ? new Roster(objects, Duration.ZERO, Duration.ZERO)
          : new Roster(objects, instances.cost().pause(), instances.cost().duration());
    }
  }

  public Need need() {
    return objects == null ? Need.WHOLE_HEAP : Need.aboutEach(objects);
  }

  /** The options for the export, which has what is left of the pause. */
  public ScanOptions leftOf(ScanOptions options) {
    Duration left = options.maxPause().minus(pause);
    return new ScanOptions(
        options.engine(),
        left.isNegative() ? Duration.ZERO : left,
        options.maxAge(),
        options.callerLeft());
  }
}
