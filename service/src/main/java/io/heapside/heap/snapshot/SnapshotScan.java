package io.heapside.heap.snapshot;

import io.heapside.heap.scan.GraphOrder;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import io.heapside.jni.HeapIteration;
import io.heapside.jni.Snapshot;
import io.heapside.object.Visibility;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A finished snapshot, with its Klass addresses turned back into classes. */
final class SnapshotScan implements Scan {
  private final Snapshot snapshot;
  private final Landmarks landmarks;
  private final Class<?>[] classes;
  private final HeapIteration candidates;
  private final Duration pause;
  private final @Nullable Object[] roots;
  private final List<Tally> tallies;

  /** Only classes that were held before the fork: a replay trusts their offsets. */
  private final @Nullable Class<?>[] rowClasses;

  SnapshotScan(
      Snapshot snapshot,
      Landmarks landmarks,
      Class<?>[] classesBeforeFork,
      Class<?>[] classesAfterFork,
      HeapIteration candidates,
      Duration pause) {
    this.snapshot = snapshot;
    this.landmarks = landmarks;
    this.classes = classesAfterFork;
    this.candidates = candidates;
    this.pause = pause;
    roots = snapshot.takeRoots();
    long[] rows = snapshot.rows();
    rowClasses = new Class<?>[rows.length / 3];
    ClassesByKlass early = new ClassesByKlass(classesBeforeFork, landmarks);
    ClassesByKlass late = null;
    Map<@Nullable Class<?>, Tally> merged = new HashMap<>();
    for (int row = 0; row < rowClasses.length; row++) {
      long klass = rows[3 * row];
      long count = rows[3 * row + 1];
      Class<?> type = early.get(klass);
      rowClasses[row] = type;
      if (count > 0) {
        if (type == null) {
          late = late == null ? new ClassesByKlass(classesAfterFork, landmarks) : late;
          type = late.get(klass);
        }
        merged.merge(type, new Tally(type, count, rows[3 * row + 2]), Tally::plus);
      }
    }
    tallies = List.copyOf(merged.values());
  }

  void describeTo(GraphOrder graph) {
    graph.forked(rowClasses, roots);
  }

  @Override
  public Class<?>[] classes() {
    return classes;
  }

  @Override
  public List<Tally> tallies() {
    return tallies;
  }

  @Override
  public Duration pause() {
    return pause;
  }

  @Override
  public long uncertain() {
    return snapshot.guessed();
  }

  @Override
  public void forEach(Selection selection, Predicate<Object> visitor) {
    Set<Object> passed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int i = candidates.size() - 1; i >= 0; i--) {
      Object candidate = snapshot.isLive(i) ? candidates.get(i) : null;
      if (candidate != null
          && selection.matches(candidate.getClass())
          && !Visibility.isOwnObject(candidate)) {
        passed.add(candidate);
        if (!visitor.test(candidate)) {
          return;
        }
      }
    }
    Predicate<Object> unlessPassed =
        passed.isEmpty() ? visitor : object -> passed.contains(object) || visitor.test(object);
    long count =
        tallies.stream()
            .filter(tally -> tally.type() != null && selection.matches(tally.type()))
            .mapToLong(Tally::count)
            .sum();
    new Replay(snapshot, rowClasses, roots)
        .run(
            selection,
            new DistinctObjects(
                snapshot,
                landmarks.vm().compressedOops(),
                Math.min(count, selection.wanted()),
                unlessPassed));
  }

  @Override
  public void settle() {
    snapshot.settle();
  }

  @Override
  public void close() {
    snapshot.close();
    candidates.close();
  }
}
