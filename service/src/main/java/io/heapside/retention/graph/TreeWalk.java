package io.heapside.retention.graph;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Visits subtrees of a dominator tree depth first, at the cost of one word for each node. */
public final class TreeWalk {
  private static final int END = -1;

  private final DominatorTree tree;
  private final Pace pace;

  /** The node after each in a preorder. */
  private final Words next;

  public TreeWalk(DominatorTree tree, Workspace scratch, Pace pace) {
    this.tree = tree;
    this.pace = pace;
    next = scratch.zeroed(tree.nodes());
    next.set(Graph.ROOT, END);
    for (int node = 1; node < tree.nodes(); node++) {
      pace.tick();
      if (next.get(node) == 0) {
        insertWithAncestors(node);
      }
    }
  }

  /** A chain of first children can go right behind any node that is in the order already. */
  private void insertWithAncestors(int node) {
    int top = node;
    int above = tree.dominator(top);
    for (; next.get(above) == 0; above = tree.dominator(top)) {
      pace.tick();
      next.set(above, top);
      top = above;
    }
    next.set(node, next.get(above));
    next.set(above, top);
  }

  /** Enters each node strictly below {@code top} before its descendants, and leaves it after. */
  public void below(int top, IntConsumer enter, IntConsumer leave) {
    int current = top;
    for (int node = next.get(top); ; node = next.get(node)) {
      int parent = node == END ? END : tree.dominator(node);
      for (; current != parent; current = tree.dominator(current)) {
        if (current == top) {
          return;
        }
        pace.tick();
        leave.accept(current);
      }
      pace.tick();
      enter.accept(node);
      current = node;
    }
  }

  /** Visits the nodes below {@code top} that pass the test and are below no other that does. */
  public void outermost(int top, IntPredicate test, IntConsumer visitor) {
    int[] open = {Graph.ROOT};
    below(
        top,
        node -> {
          if (open[0] == Graph.ROOT && test.test(node)) {
            open[0] = node;
            visitor.accept(node);
          }
        },
        node -> open[0] = open[0] == node ? Graph.ROOT : open[0]);
  }

  /**
   * For each group, what its members retain one by one, without counting a member below another.
   *
   * @param groupOf gives a negative number for a node that is in no group
   */
  public long[] retainedByGroup(int groups, IntUnaryOperator groupOf) {
    long[] bytes = new long[groups];
    int[] open = new int[groups];
    below(
        Graph.ROOT,
        node -> {
          int group = groupOf.applyAsInt(node);
          if (group >= 0 && open[group]++ == 0) {
            bytes[group] += tree.retained(node);
          }
        },
        node -> {
          int group = groupOf.applyAsInt(node);
          if (group >= 0) {
            open[group]--;
          }
        });
    return bytes;
  }
}
