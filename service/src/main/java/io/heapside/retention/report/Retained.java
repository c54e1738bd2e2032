package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.heapside.retention.Inquiry;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import io.heapside.retention.graph.TreeWalk;
import java.util.Arrays;
import java.util.List;

/**
 * All that would be freed with an object, itself included.
 *
 * @param share of the live heap
 * @param classes the largest parts, by shallow size
 */
public record Retained(long bytes, long objects, double share, List<Part> classes) {
  public record Part(
      @JsonProperty("class") String className, String loader, long count, long bytes) {}

  public static Retained of(Inquiry inquiry, int limit) {
    int top = inquiry.subjectNode();
    Graph graph = inquiry.graph();
    Tallies parts = new Tallies();
    TreeWalk walk = new TreeWalk(inquiry.dominators(), inquiry.scratch(), inquiry.pace());
    inquiry.pace().begin("retained");
    parts.add(graph.type(top), 0, top, graph.size(top));
    walk.below(top, node -> parts.add(graph.type(node), 0, node, graph.size(node)), node -> {});
    long bytes = inquiry.dominators().retained(top);
    return new Retained(
        bytes,
        parts.totalCount(),
        Phrases.share(bytes, inquiry.dominators().retained(Graph.ROOT)),
        Arrays.stream(parts.largest(limit, parts::bytes))
            .mapToObj(
                row ->
                    new Part(
                        inquiry.types().name(parts.first(row)),
                        inquiry.types().loader(parts.first(row)),
                        parts.count(row),
                        parts.bytes(row)))
            .toList());
  }
}
