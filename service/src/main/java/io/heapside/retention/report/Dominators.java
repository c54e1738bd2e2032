package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.heapside.heap.scan.Selection;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Place;
import io.heapside.retention.Replay;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Largest;
import io.heapside.retention.graph.Tallies;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of the dominator tree, the largest first.
 *
 * @param node the key of the level's parent
 * @param count how many children match, whatever the limit
 * @param groups present instead of nodes if they were asked for
 */
public record Dominators(
    long heapBytes,
    String node,
    long retainedBytes,
    long count,
    List<Child> nodes,
    @Nullable List<Group> groups) {

  /**
   * An object that the parent dominates directly.
   *
   * @param key what to ask for to get its children
   * @param via the last step of its shortest path
   */
  public record Child(
      @JsonUnwrapped Node object,
      @JsonProperty("node") String key,
      long retainedBytes,
      double share,
      String via) {}

  public record Group(
      @JsonProperty("class") String className,
      String loader,
      long count,
      long retainedBytes,
      double share) {}

  /** The children of the inquiry's node whose classes are selected. */
  public static Dominators of(
      Inquiry inquiry, @Nullable Selection selected, boolean grouped, int limit) {
    int parent = inquiry.subjectNode();
    DominatorTree tree = inquiry.dominators();
    boolean[] wanted = selected == null ? null : inquiry.types().matching(selected);
    Tallies byClass = new Tallies();
    Largest largest = new Largest(grouped ? 0 : limit);
    inquiry.pace().begin("children");
    inquiry.forEachNode(
        node -> {
          if (tree.dominator(node) == parent
              && (wanted == null || wanted[inquiry.graph().type(node)])) {
            byClass.add(inquiry.graph().type(node), 0, node, tree.retained(node));
            largest.offer(node, tree.retained(node));
          }
        });
    return new Dominators(
        tree.retained(Graph.ROOT),
        inquiry.keyOf(parent),
        tree.retained(parent),
        byClass.totalCount(),
        children(inquiry, largest.items()),
        grouped ? groups(inquiry, byClass, limit) : null);
  }

  private static List<Child> children(Inquiry inquiry, int[] nodes) {
    DominatorTree tree = inquiry.dominators();
    Replay replay = new Replay(inquiry);
    Presenter presenter = new Presenter(inquiry);
    return Arrays.stream(nodes)
        .mapToObj(
            node -> {
              Place place = replay.placeOf(node);
              return new Child(
                  presenter.node(place),
                  inquiry.keyOf(node),
                  tree.retained(node),
                  Phrases.share(tree.retained(node), tree.retained(Graph.ROOT)),
                  presenter.via(place.link()).via());
            })
        .toList();
  }

  private static List<Group> groups(Inquiry inquiry, Tallies byClass, int limit) {
    return Arrays.stream(byClass.largest(limit, byClass::bytes))
        .mapToObj(
            row ->
                new Group(
                    inquiry.types().name(byClass.first(row)),
                    inquiry.types().loader(byClass.first(row)),
                    byClass.count(row),
                    byClass.bytes(row),
                    Phrases.share(byClass.bytes(row), inquiry.dominators().retained(Graph.ROOT))))
        .toList();
  }
}
