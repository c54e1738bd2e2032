package io.heapside.query;

import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.ScalarOrder;
import io.heapside.object.model.Value;
import io.heapside.query.GroupPage.Group;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts matches by a scalar's value, or by an object's identity. */
final class Groups implements Sink {
  static final int MAX = 50_000;

  private static final Object NULL = new Object();

  private record Counter(@Nullable Object value, AtomicLong count) {}

  /** Stands in for an object whose {@code equals} and {@code hashCode} are the application's. */
  private record Identity(@Nullable Object object) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && that.object == object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  private final Map<Object, Counter> counters = new ConcurrentHashMap<>();
  private long characters;
  private long ungrouped;

  @Override
  public void accept(Object match, @Nullable Evaluator key, long position) {
    Object value = Objects.requireNonNull(key).key(match);
    Object identity = identityOf(value);
    Counter counter = counters.get(identity);
    if (counter == null) {
      countFirst(identity, value);
    } else {
      counter.count().incrementAndGet();
    }
  }

  synchronized GroupPage page(Totals totals, int limit, boolean descending) {
    Comparator<Group> byCount = Comparator.comparingLong(Group::count);
    Comparator<Group> order =
        (descending ? byCount.reversed() : byCount)
            .thenComparing(
                group -> Objects.requireNonNullElse(group.value(), NULL), ScalarOrder::compare);
    List<Group> groups =
        counters.values().stream()
            .map(counter -> new Group(counter.value(), counter.count().get()))
            .sorted(order)
            .limit(limit)
            .toList();
    return new GroupPage(totals, groups, counters.size(), ungrouped);
  }

  /** Once one value is turned away all new ones are, so a group never misses a match. */
  private synchronized void countFirst(Object identity, @Nullable Object value) {
    Counter counter = counters.get(identity);
    if (counter != null) {
      counter.count().incrementAndGet();
    } else if (counters.size() < MAX && characters < MAX_KEY_CHARACTERS) {
      characters += Sink.charactersOf(value);
      counters.put(identity, new Counter(value, new AtomicLong(1)));
    } else {
      ungrouped++;
    }
  }

  private static Object identityOf(@Nullable Object value) {
    if (value instanceof Value object) {
      return new Identity(object.object());
    } else if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros();
    }
    return value == null ? NULL : value;
  }
}
