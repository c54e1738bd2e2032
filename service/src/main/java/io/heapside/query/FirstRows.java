package io.heapside.query;

import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.ScalarOrder;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps exactly the first rows of the order, as many as fit. Ties stay in the order of the scan.
 * Rows with a null key, or none, come last in both directions.
 */
final class FirstRows implements Sink {
  private record Row(Object object, @Nullable Object key, long position) {}

  private final int capacity;
  private final int direction;
  private final PriorityQueue<Row> worstFirst = new PriorityQueue<>((a, b) -> compare(b, a));
  private final @Nullable LongFunction<Object> keyAt;
  private long characters;

  /** The best row that was dropped. Most rows fall behind it, which takes no lock to tell. */
  private volatile @Nullable Row cutoff;

  FirstRows(int capacity, boolean descending) {
    this(capacity, descending, null);
  }

  /** With {@code keyAt}, a row's key comes from its position and not from an expression. */
  FirstRows(int capacity, boolean descending, @Nullable LongFunction<Object> keyAt) {
    this.keyAt = keyAt;
    this.capacity = capacity;
    direction = descending ? -1 : 1;
  }

  @Override
  public void accept(Object match, @Nullable Evaluator key, long position) {
    Object value = keyAt == null ? null : keyAt.apply(position);
    try {
      value = key == null ? value : key.scalar(match);
    } finally {
      Row row = new Row(match, value, position);
      if (isAheadOfCutoff(row)) {
        keep(row);
      }
    }
  }

  synchronized List<Object> sorted() {
    return worstFirst.stream().sorted(this::compare).map(Row::object).toList();
  }

  /** In the order of {@link #sorted}. */
  synchronized List<Long> positions() {
    return worstFirst.stream().sorted(this::compare).map(Row::position).toList();
  }

  boolean hasDropped() {
    return cutoff != null;
  }

  private boolean isAheadOfCutoff(Row row) {
    Row dropped = cutoff;
    return dropped == null || compare(row, dropped) < 0;
  }

  private synchronized void keep(Row row) {
    if (!isAheadOfCutoff(row)) {
      return;
    }
    worstFirst.add(row);
    characters += Sink.charactersOf(row.key());
    while (worstFirst.size() > capacity || characters > MAX_KEY_CHARACTERS) {
      Row dropped = worstFirst.remove();
      characters -= Sink.charactersOf(dropped.key());
      cutoff = dropped;
    }
  }

  private int compare(Row a, Row b) {
    Object x = a.key();
    Object y = b.key();
    int order =
        x == null || y == null
            ? Boolean.compare(x == null, y == null)
            : direction * ScalarOrder.compare(x, y);
    return order != 0 ? order : Long.compare(a.position(), b.position());
  }
}
