package io.heapside.retention.graph;

import static io.heapside.retention.graph.Core.DOMINATOR;
import static io.heapside.retention.graph.Core.HAS_CROSS_EDGE;
import static io.heapside.retention.graph.Core.NEXT_EDGE;
import static io.heapside.retention.graph.Core.NODE;
import static io.heapside.retention.graph.Core.PARENT;

/**
 * Finds dominators by one depth-first search, which leaves little of the graph to be solved.
 *
 * <p>Most objects have one referrer, which then dominates them. A depth-first subtree of such
 * objects with no edge out of it affects nothing else, so it is summed up and forgotten as soon as
 * it is finished. What stays is the {@link Core}.
 */
final class DominatorSearch {
  private static final int ONE_REFERRER = 1;
  private static final int SHARED = 2;

  /** The root dominates it, and other edges to it change nothing. */
  private static final int ROOT_HELD = 3;

  private static final int LEVELS_AHEAD = 4;

  private final Graph graph;
  private final Pace pace;
  private final Graph.Edges edges;

  /** Until the end, a shared node has its vertex here. */
  private final Words dominators;

  private final Words retained;
  private final Words sharing;
  private final Core core;
  private final Lookahead lookahead;
  private int lastStretch;

  DominatorSearch(Graph graph, Words dominators, Words retained, Workspace scratch, Pace pace) {
    this.graph = graph;
    this.dominators = dominators;
    this.retained = retained;
    this.pace = pace;
    edges = graph.edges(pace);
    lookahead = new Lookahead(graph, retained, dominators);
    sharing = scratch.zeroed(graph.nodes() / 16 + 1);
    core = new Core(graph, scratch, pace);
  }

  void run() {
    countReferrers();
    graph.forEachRoot(pace, (target, slot) -> searchFrom(target));
    for (int node = 1; node < graph.nodes(); node++) {
      pace.tick();
      searchFrom(node);
    }
    core.solve();
    for (int vertex = core.vertices - 1; vertex > 0; vertex--) {
      pace.tick();
      int node = core.get(vertex, NODE);
      int dominator = core.get(core.get(vertex, DOMINATOR), NODE);
      dominators.set(node, dominator);
      retained.set(dominator, retained.get(dominator) + retained.get(node));
    }
  }

  private void countReferrers() {
    graph.forEachRoot(pace, (target, slot) -> setSharing(target, ROOT_HELD));
    for (int node = 1; node < graph.nodes(); node++) {
      for (edges.of(node); edges.next(); ) {
        int before = sharingOf(edges.target());
        if (before <= ONE_REFERRER) {
          setSharing(edges.target(), before + 1);
        }
      }
    }
  }

  private void searchFrom(int start) {
    if (retained.get(start) != 0) {
      return;
    }
    setSharing(start, ROOT_HELD);
    for (int vertex = enter(start, 0); vertex != 0; ) {
      if (!edges.next()) {
        vertex = leave(vertex);
        continue;
      }
      int target = edges.target();
      int shared = sharingOf(target);
      if (shared == SHARED && dominators.get(target) != 0) {
        core.addCrossEdge(vertex, dominators.get(target));
      } else if (shared == ONE_REFERRER && graph.isLeaf(target)) {
        addLeaf(target, core.get(vertex, NODE));
      } else if (shared != ROOT_HELD) {
        lookAheadInLongArray();
        core.set(vertex, NEXT_EDGE, edges.position());
        vertex = enter(target, vertex);
      }
    }
  }

  private void lookAheadInLongArray() {
    int stretch = edges.position() / Lookahead.NODES;
    if (edges.wordsPassed() > Lookahead.NODES && stretch != lastStretch) {
      lastStretch = stretch;
      lookahead.below(edges, LEVELS_AHEAD);
    }
  }

  private void addLeaf(int leaf, int holder) {
    int size = (int) (graph.size(leaf) / DominatorTree.UNIT);
    dominators.set(leaf, holder);
    retained.set(leaf, size);
    retained.set(holder, retained.get(holder) + size);
  }

  private int enter(int node, int parent) {
    int vertex = core.add(node, parent);
    dominators.set(node, sharingOf(node) == SHARED ? vertex : core.get(parent, NODE));
    retained.set(node, (int) (graph.size(node) / DominatorTree.UNIT));
    edges.of(node);
    return vertex;
  }

  private int leave(int vertex) {
    int node = core.get(vertex, NODE);
    int parent = core.get(vertex, PARENT);
    int parentNode = core.get(parent, NODE);
    if (vertex == core.vertices - 1
        && core.get(vertex, HAS_CROSS_EDGE) == 0
        && sharingOf(node) != SHARED) {
      core.vertices--;
      retained.set(parentNode, retained.get(parentNode) + retained.get(node));
    }
    edges.of(parentNode, core.get(parent, NEXT_EDGE));
    return parent;
  }

  private int sharingOf(int node) {
    return (sharing.get(node >>> 4) >>> (2 * (node & 15))) & 3;
  }

  private void setSharing(int node, int value) {
    int shift = 2 * (node & 15);
    sharing.set(node >>> 4, (sharing.get(node >>> 4) & ~(3 << shift)) | (value << shift));
  }
}
