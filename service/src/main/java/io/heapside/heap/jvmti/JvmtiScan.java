package io.heapside.heap.jvmti;

import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import io.heapside.jni.Classes;
import io.heapside.jni.HeapWalk;
import io.heapside.object.Visibility;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A finished walk. The selected objects keep their tags until it is closed. */
final class JvmtiScan implements Scan {
  private final HeapWalk walk;
  private final Object[] known;
  private final long[] tallies;
  private final Duration pause;
  private final Object[] ofLateClasses;
  private final Class<?>[] classes;

  JvmtiScan(HeapWalk walk, Object[] known, Duration pause) {
    this.walk = walk;
    this.known = known;
    this.tallies = walk.tallies();
    this.pause = pause;
    ofLateClasses = tallies[0] == 0 ? new Object[0] : walk.ofLateClasses();
    classes = Classes.loaded();
  }

  /** The indexes of the known classes and loaders that are live. */
  IntStream reached() {
    return IntStream.range(0, known.length).filter(index -> tallies[3 * (index + 1) + 2] > 0);
  }

  @Override
  public Class<?>[] classes() {
    return classes;
  }

  @Override
  public List<Tally> tallies() {
    Map<@Nullable Class<?>, Tally> byClass = new HashMap<>();
    for (int tag = 1; tag <= known.length; tag++) {
      if (tallies[3 * tag] > 0) {
        Class<?> type = (Class<?>) known[tag - 1];
        byClass.put(type, new Tally(type, tallies[3 * tag], tallies[3 * tag + 1]));
      }
    }
    Tally unnamed = new Tally(null, tallies[0], tallies[1]);
    for (Object object : ofLateClasses) {
      long size = Classes.sizeOf(object);
      unnamed = unnamed.plus(new Tally(null, -1, -size));
      if (!Visibility.isOwnObject(object)) {
        byClass.merge(object.getClass(), new Tally(object.getClass(), 1, size), Tally::plus);
      }
    }
    if (unnamed.count() > 0) {
      byClass.put(null, unnamed);
    }
    return List.copyOf(byClass.values());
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
    if (!Arrays.stream(ofLateClasses)
        .filter(object -> !Visibility.isOwnObject(object))
        .allMatch(goesOn)) {
      return;
    }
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
