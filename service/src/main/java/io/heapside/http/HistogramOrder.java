package io.heapside.http;

import io.heapside.config.Syntax;
import io.heapside.heap.Histogram;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The parameters {@code retained}, {@code orderBy} and {@code order} of /heap/histogram. */
record HistogramOrder(boolean wantsRetained, Column column, boolean descending) {
  enum Column {
    BYTES,
    COUNT,
    RETAINED
  }

  private static final Map<String, Column> SPELLINGS =
      Map.of(
          "bytes", Column.BYTES,
          "count", Column.COUNT,
          "retained", Column.RETAINED,
          "retainedbytes", Column.RETAINED);
  private static final Syntax<Column> COLUMN =
      new Syntax<>(
          "bytes, count or retained", text -> SPELLINGS.get(text.toLowerCase(Locale.ROOT)));

  static HistogramOrder of(Call call) {
    boolean retained = call.query("retained", Syntax.BOOLEAN).orElse(false);
    Column column = call.query("orderBy", COLUMN).orElse(Column.BYTES);
    if (column == Column.RETAINED && !retained) {
      throw Query.bad("orderBy", "needs retained sizes. Add retained=true.");
    }
    InstanceParameters.Order order =
        call.query("order", Syntax.choice(InstanceParameters.Order.class))
            .orElse(InstanceParameters.Order.DESC);
    return new HistogramOrder(retained, column, order == InstanceParameters.Order.DESC);
  }

  Comparator<Histogram.Row> comparator(@Nullable Map<Histogram.Row, Long> retained) {
    ToLongFunction<Histogram.Row> key =
        switch (column) {
          case BYTES -> Histogram.Row::bytes;
          case COUNT -> Histogram.Row::count;
          case RETAINED -> row -> retained == null ? 0 : retained.getOrDefault(row, 0L);
        };
    Comparator<Histogram.Row> ascending = Comparator.comparingLong(key);
    return descending ? ascending.reversed() : ascending;
  }
}
