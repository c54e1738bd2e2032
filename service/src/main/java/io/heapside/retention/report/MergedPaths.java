package io.heapside.retention.report;

import io.heapside.heap.scan.Selection;
import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shortest paths to all instances of some classes, in groups.
 *
 * @param groups how many there are, whatever the limit
 */
public record MergedPaths(long count, long bytes, String summary, int groups, List<Group> paths) {
  /**
   * Paths that have the same {@link Holders holder} and end in the same field.
   *
   * @param field null for elements and roots
   */
  public record Group(
      String holder, @Nullable String field, long count, double share, long bytes, Path example) {}

  public static MergedPaths of(Inquiry inquiry, Selection selected, int limit) {
    Graph graph = inquiry.graph();
    boolean[] wanted = inquiry.types().matching(selected);
    Holders holders = new Holders(inquiry);
    Tallies groups = new Tallies();
    Tallies byHolder = new Tallies();
    inquiry.pace().begin("paths");
    inquiry.forEachNode(
        node -> {
          if (wanted[graph.type(node)]) {
            groups.add(holders.of(node), holders.fieldOf(node), node, graph.size(node));
            byHolder.add(holders.of(node), 0, node, 0);
          }
        });
    long count = groups.totalCount();
    String summary = "There are no live instances.";
    for (int row : byHolder.largest(1, byHolder::count)) {
      summary =
          "%s are held by %s."
              .formatted(
                  Phrases.percent(byHolder.count(row), count), holders.text(byHolder.first(row)));
    }
    List<Group> largest =
        Arrays.stream(groups.largest(limit, groups::count))
            .mapToObj(
                row ->
                    new Group(
                        holders.text(groups.first(row)),
                        groups.second(row) == Holders.NO_LABEL
                            ? null
                            : holders.label(groups.second(row)),
                        groups.count(row),
                        Phrases.share(groups.count(row), count),
                        groups.bytes(row),
                        new Trace(inquiry, groups.example(row)).toPath(null)))
            .toList();
    return new MergedPaths(count, groups.totalBytes(), summary, groups.rows() - 1, largest);
  }
}
