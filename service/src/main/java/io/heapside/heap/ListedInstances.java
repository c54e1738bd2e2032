package io.heapside.heap;

import io.heapside.config.EngineChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Instances that are few enough to hold all at once, which lets their scan go. */
record ListedInstances(long count, long bytes, ScanCost cost, List<Object> objects, long missing)
    implements Instances {
  static final int MAX = 100_000;

  static ListedInstances draining(StreamedInstances streamed) {
    try (streamed) {
      List<Object> objects = new ArrayList<>();
      long missing = streamed.forEach(objects::add);
      return new ListedInstances(
          streamed.count(), streamed.bytes(), streamed.cost(), objects, missing);
    }
  }

  /** A sample of a larger class that is a little short is as good as a full one. */
  boolean isWorthSecondScan() {
    boolean isSample = objects.size() + missing < count;
    return cost.engine().equals(EngineChoice.SNAPSHOT.word())
        && missing > (isSample ? objects.size() : 0);
  }

  ListedInstances alsoCosting(ScanCost other) {
    return new ListedInstances(
        count, bytes, cost.plus(other.pause(), other.duration()), objects, missing);
  }

  @Override
  public long forEach(Consumer<Object> visitor) {
    objects.forEach(visitor);
    return missing;
  }

  @Override
  public void close() {}
}
