package io.heapside.heap;

import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import java.util.function.Consumer;

/** Instances that are fetched from their scan as they are visited. */
final class StreamedInstances implements Instances {
  private final SharedScan shared;
  private final Selection selection;
  private final Tally total;

  StreamedInstances(SharedScan shared, Selection asked) {
    this.shared = shared;
    selection = asked.among(shared.scan().classes());
    total =
        shared.scan().tallies().stream()
            .filter(tally -> tally.type() != null && selection.matches(tally.type()))
            .reduce(new Tally(null, 0, 0), Tally::plus);
  }

  long expected() {
    return Math.min(count(), selection.wanted());
  }

  @Override
  public long count() {
    return total.count();
  }

  @Override
  public long bytes() {
    return total.bytes();
  }

  @Override
  public ScanCost cost() {
    return shared.cost();
  }

  @Override
  public long forEach(Consumer<Object> visitor) {
    long[] left = {expected()};
    if (left[0] > 0) {
      shared
          .scan()
          .forEach(
              selection,
              object -> {
                visitor.accept(object);
                return --left[0] > 0;
              });
    }
    return left[0];
  }

  @Override
  public void close() {
    shared.close();
  }
}
