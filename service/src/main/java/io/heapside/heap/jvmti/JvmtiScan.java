package io.heapside.heap.jvmti;

import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import io.heapside.jni.HeapWalk;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A finished walk. The selected objects keep their tags until it is closed. */
final class JvmtiScan implements Scan {
  private final HeapWalk walk;
  private final Object[] known;
  private final long[] tallies;
  private final Duration pause;

  JvmtiScan(HeapWalk walk, Object[] known, Duration pause) {
    this.walk = walk;
    this.known = known;
    this.tallies = walk.tallies();
    this.pause = pause;
  }

  /** The indexes of the known classes and loaders that are live. */
  IntStream reached() {
    return IntStream.range(0, known.length).filter(index -> tallies[3 * (index + 1) + 2] > 0);
  }

  @Override
  public List<Tally> tallies() {
    return IntStream.rangeClosed(0, known.length)
        .filter(tag -> tallies[3 * tag] > 0)
        .mapToObj(
            tag ->
                new Tally(
                    tag == 0 ? null : (Class<?>) known[tag - 1],
                    tallies[3 * tag],
                    tallies[3 * tag + 1]))
        .toList();
  }

  @Override
  public Duration pause() {
    return pause;
  }

  @Override
  public long uncertain() {
    return 0;
  }

  @Override
  public void forEach(Selection selection, Predicate<Object> visitor) {
    Predicate<Object> goesOn =
        object -> !selection.matches(object.getClass()) || visitor.test(object);
    for (int batch = 0; batch < walk.batches(); batch++) {
      if (!Arrays.stream(walk.batch(batch)).allMatch(goesOn)) {
        return;
      }
    }
    for (int index : reached().toArray()) {
      if (!goesOn.test(known[index])) {
        return;
      }
    }
  }

  @Override
  public void close() {
    walk.close();
  }
}
