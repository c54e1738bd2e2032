package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.heapside.retention.Inquiry;
import io.heapside.retention.graph.Largest;
import io.heapside.retention.graph.Tallies;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** The classes that have more bytes than in a baseline, the most first. All sizes are shallow. */
public record Growth(
    Baselines.Info since,
    long objects,
    long bytes,
    long objectsDelta,
    long bytesDelta,
    List<Grown> classes) {
  private static final int HOLDERS = 5;

  public record Grown(
      @JsonProperty("class") String className,
      long count,
      long bytes,
      long countDelta,
      long bytesDelta,
      List<Holder> holders) {}

  public record Holder(String holder, long count, long bytes, long countDelta, long bytesDelta) {}

  public static Growth of(Inquiry inquiry, Baselines.Baseline before, int limit) {
    Census now = new Census(inquiry);
    Tallies classes = now.classes;
    IntToLongFunction grown = row -> classes.bytes(row) - before.classes.bytes(now.className(row));
    int[] rows =
        Arrays.stream(classes.largest(limit, grown))
            .filter(row -> grown.applyAsLong(row) > 0)
            .toArray();
    Map<Integer, Largest> holdings = new HashMap<>();
    Arrays.stream(rows).forEach(row -> holdings.put(classes.first(row), new Largest(HOLDERS)));
    for (int row = 1; row < now.holdings.rows(); row++) {
      Largest ofClass = holdings.get(now.holdings.first(row));
      if (ofClass != null) {
        ofClass.offer(row, holder(now, before, row).bytesDelta());
      }
    }
    return new Growth(
        before.info,
        classes.totalCount(),
        classes.totalBytes(),
        classes.totalCount() - before.info.objects(),
        classes.totalBytes() - before.info.bytes(),
        Arrays.stream(rows)
            .mapToObj(
                row ->
                    new Grown(
                        now.className(row),
                        classes.count(row),
                        classes.bytes(row),
                        classes.count(row) - before.classes.count(now.className(row)),
                        grown.applyAsLong(row),
                        Arrays.stream(
                                holdings.getOrDefault(classes.first(row), new Largest(0)).items())
                            .mapToObj(holding -> holder(now, before, holding))
                            .filter(holder -> holder.bytesDelta() > 0)
                            .toList()))
            .toList());
  }

  private static Holder holder(Census now, Baselines.Baseline before, int row) {
    String name = now.holdingName(row);
    return new Holder(
        now.holder(row),
        now.holdings.count(row),
        now.holdings.bytes(row),
        now.holdings.count(row) - before.holdings.count(name),
        now.holdings.bytes(row) - before.holdings.bytes(name));
  }
}
