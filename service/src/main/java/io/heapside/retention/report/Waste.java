package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Place;
import io.heapside.retention.Replay;
import io.heapside.retention.TypeKind;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that the application could do without.
 *
 * @param bytes the sum of the four kinds
 * @param commonStrings the texts whose copies take the most
 */
public record Waste(
    long heapBytes,
    long bytes,
    Kind duplicateStrings,
    Kind emptyCollections,
    Kind sparseCollections,
    Kind oversizedArrays,
    List<CommonString> commonStrings) {

  /** One kind of waste, and where most of it is. */
  public record Kind(long count, long bytes, List<Source> sources) {}

  /** The wasteful objects of one class that one field holds, itself or in its collection. */
  public record Source(
      String field,
      @JsonProperty("class") String className,
      long count,
      long bytes,
      Node example) {}

  /**
   * A text with many copies.
   *
   * @param value only if the caller may see it where the example is
   */
  public record CommonString(
      @Nullable String value, String field, long copies, long bytes, Node example) {}

  public static Waste of(Inquiry inquiry, int limit) {
    inquiry.pace().begin("waste");
    Search search = new Search(inquiry, limit);
    inquiry.forEachNode(search::examine);
    return search.result();
  }

  private static final class Search {
    private static final int LEAST_SPARE_IN_COLLECTION = 32;
    private static final int LEAST_SPARE_IN_ARRAY = 1024;

    private final Inquiry inquiry;
    private final Graph graph;
    private final int limit;
    private final Holders holders;
    private final DuplicateStrings strings;
    private final Occupancy occupancy;
    private final Replay replay;
    private final Presenter presenter;
    private final Tallies duplicates = new Tallies();
    private final Tallies empty = new Tallies();
    private final Tallies sparse = new Tallies();
    private final Tallies oversized = new Tallies();
    private long heapBytes;

    Search(Inquiry inquiry, int limit) {
      this.inquiry = inquiry;
      this.limit = limit;
      graph = inquiry.graph();
      holders = new Holders(inquiry);
      strings = new DuplicateStrings(inquiry);
      occupancy = new Occupancy(inquiry);
      replay = new Replay(inquiry);
      presenter = new Presenter(inquiry);
    }

    void examine(int node) {
      long size = graph.size(node);
      heapBytes += size;
      TypeKind kind = inquiry.fields().kind(node);
      if (kind == TypeKind.PLAIN) {
        add(duplicates, node, strings.add(node), 1);
      } else if (occupancy.isMeasurable(node)) {
        examineCollection(node);
      } else if (size <= LEAST_SPARE_IN_ARRAY) {
        return;
      } else if (kind == TypeKind.PRIMITIVE_ARRAY) {
        long zeros = graph.file().zeroTailBytes(node);
        add(oversized, node, zeros, size / 2);
      } else if (kind.isObjectArray() && !holders.isInside(node)) {
        add(oversized, node, occupancy.spareIn(node, occupancy.usedIn(node)), LEAST_SPARE_IN_ARRAY);
      }
    }

    /** A set's map is counted with the set. */
    private void examineCollection(int node) {
      occupancy.measure(node);
      long spare = occupancy.isEmpty ? occupancy.bytes : occupancy.spareBytes;
      if (spare > 0 && !(holders.isInside(node) && occupancy.isMeasurable(inquiry.parent(node)))) {
        add(
            occupancy.isEmpty ? empty : sparse,
            node,
            spare,
            occupancy.isEmpty ? 1 : LEAST_SPARE_IN_COLLECTION);
      }
    }

    private void add(Tallies kind, int node, long spare, long least) {
      if (spare >= least) {
        kind.add(holders.nearestFieldOf(node), graph.type(node), node, spare);
      }
    }

    Waste result() {
      List<Kind> kinds = List.of(kind(duplicates), kind(empty), kind(sparse), kind(oversized));
      return new Waste(
          heapBytes,
          kinds.stream().mapToLong(Kind::bytes).sum(),
          kinds.get(0),
          kinds.get(1),
          kinds.get(2),
          kinds.get(3),
          Arrays.stream(strings.largest(limit)).mapToObj(this::commonString).toList());
    }

    private Kind kind(Tallies rows) {
      return new Kind(
          rows.totalCount(),
          rows.totalBytes(),
          Arrays.stream(rows.largest(limit, rows::bytes))
              .mapToObj(
                  row ->
                      new Source(
                          holders.label(rows.first(row)),
                          inquiry.types().name(rows.second(row)),
                          rows.count(row),
                          rows.bytes(row),
                          presenter.node(replay.placeOf(rows.example(row)))))
              .toList());
    }

    private CommonString commonString(int group) {
      // One of the copies is often a class's constant, which no path leads to.
      Place first = replay.placeOf(strings.first(group));
      Place place = first.object() == null ? replay.placeOf(strings.last(group)) : first;
      Object text = presenter.isMasked(place) ? null : presenter.scalar(place.value());
      return new CommonString(
          text instanceof CharSequence shown ? Phrases.cut(shown) : null,
          holders.label(holders.nearestFieldOf(place.node())),
          strings.copies(group),
          strings.spareBytes(group),
          presenter.node(place));
    }
  }
}
