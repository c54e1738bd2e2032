package io.heapside.retention.report;

import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.TypeKind;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Scratch;
import io.heapside.retention.graph.Tallies;
import io.heapside.retention.graph.TreeWalk;
import io.heapside.retention.graph.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Finds where the dominator tree fans out: where much is retained, and by no large child. */
final class Accumulations {
  private final Inquiry inquiry;
  private final Graph graph;
  private final DominatorTree tree;
  private final long leastBytes;
  private final Set<Integer> points = new LinkedHashSet<>();

  Accumulations(Inquiry inquiry, long leastBytes) {
    this.inquiry = inquiry;
    this.leastBytes = leastBytes;
    graph = inquiry.graph();
    tree = inquiry.dominators();
    try (Scratch scratch = new Scratch(inquiry.scratch())) {
      Words largeChildrenKib = scratch.zeroed(graph.nodes());
      inquiry.forEachNode(
          node -> {
            if (isLarge(node)) {
              int above = tree.dominator(node);
              largeChildrenKib.set(
                  above, largeChildrenKib.get(above) + (int) (tree.retained(node) / 1024));
            }
          });
      inquiry.forEachNode(
          node -> {
            if (tree.retained(node) - 1024L * largeChildrenKib.get(node) >= leastBytes) {
              points.add(ownerOf(headOf(node)));
            }
          });
    }
  }

  private boolean isLarge(int node) {
    return tree.retained(node) >= leastBytes;
  }

  /** In a chain the fan-out is found near the end. Its links may be of one class or two. */
  private int headOf(int node) {
    int head = node;
    for (int above = tree.dominator(head), misses = 0;
        above != Graph.ROOT && misses < 2 && isChainLink(node);
        above = tree.dominator(above)) {
      inquiry.pace().tick();
      boolean alike = graph.type(above) == graph.type(node);
      head = alike ? above : head;
      misses = alike ? 0 : misses + 1;
    }
    return head;
  }

  private boolean isChainLink(int node) {
    return kind(node) == TypeKind.PLAIN;
  }

  /** The collection that the node is a part of, or is one of several large items in. */
  private int ownerOf(int node) {
    int owner = node;
    for (int above = tree.dominator(owner);
        above != Graph.ROOT && kind(above).isContainer();
        above = tree.dominator(owner)) {
      inquiry.pace().tick();
      if (kind(owner) == TypeKind.COLLECTION && kind(above) != TypeKind.COLLECTION) {
        break;
      }
      owner = above;
    }
    return kind(node).isContainer() || tree.retained(node) < tree.retained(owner) / 4 * 3
        ? owner
        : node;
  }

  private TypeKind kind(int node) {
    return inquiry.fields().kind(node);
  }

  /**
   * The points, and the classes whose many small instances only the root or a class dominates.
   *
   * @param explained the nodes whose retained sets other findings account for
   */
  List<Finding> findings(Holders holders, TreeWalk walk, IntPredicate explained) {
    List<Finding> findings = new ArrayList<>();
    for (int point : points) {
      if (kind(point) != TypeKind.CLASS && !isAtOrBelow(point, explained)) {
        Finding.Kind kind =
            kind(point).isContainer() ? Finding.Kind.COLLECTION : Finding.Kind.OBJECT;
        findings.add(
            new Finding(
                kind, tree.retained(point), 1, point, point, visit -> visit.accept(point), null));
      }
    }
    IntPredicate isSmallHolder =
        node ->
            isBare(tree.dominator(node), explained)
                && !isLarge(node)
                && kind(node) != TypeKind.CLASS
                && !explained.test(node);
    Tallies byClass = new Tallies();
    inquiry.forEachNode(
        node -> {
          if (isSmallHolder.test(node)) {
            byClass.add(graph.type(node), 0, node, tree.retained(node));
          }
        });
    for (int row = 1; row < byClass.rows(); row++) {
      int type = byClass.first(row);
      if (byClass.bytes(row) >= leastBytes) {
        Finding many = manyHolders(holders, isSmallHolder.and(node -> graph.type(node) == type));
        long[] left = {many.bytes()};
        IntConsumer subtract = node -> left[0] -= tree.retained(node);
        many.members().accept(member -> walk.outermost(member, explained, subtract));
        if (left[0] >= leastBytes) {
          findings.add(many);
        }
      }
    }
    return findings;
  }

  /** Whether it is no object with a purpose of its own, which would be the one to blame. */
  private boolean isBare(int dominator, IntPredicate explained) {
    return dominator == Graph.ROOT
        || (kind(dominator) == TypeKind.CLASS
            && isLarge(dominator)
            && !isAtOrBelow(dominator, explained));
  }

  /** The example is from the holder that has the most bytes of them. */
  private Finding manyHolders(Holders holders, IntPredicate isMember) {
    Consumer<IntConsumer> members =
        visitor ->
            inquiry.forEachNode(
                node -> {
                  if (isMember.test(node)) {
                    visitor.accept(node);
                  }
                });
    Tallies byHolder = new Tallies();
    members.accept(node -> byHolder.add(holders.of(node), 0, node, tree.retained(node)));
    int example = byHolder.example(byHolder.largest(1, byHolder::bytes)[0]);
    return new Finding(
        Finding.Kind.MANY_HOLDERS,
        byHolder.totalBytes(),
        byHolder.totalCount(),
        example,
        example,
        members,
        null);
  }

  private boolean isAtOrBelow(int node, IntPredicate test) {
    int at = node;
    for (; at != Graph.ROOT && !test.test(at); at = tree.dominator(at)) {
      inquiry.pace().tick();
    }
    return at != Graph.ROOT;
  }
}
