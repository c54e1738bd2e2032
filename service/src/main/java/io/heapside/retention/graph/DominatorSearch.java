package io.heapside.retention.graph;

/**
 * Finds dominators by Semi-NCA (Georgiadis and Tarjan), on the core of the graph only.
 *
 * <p>Most objects have one referrer, which then dominates them. A depth-first subtree of such
 * objects with no edge out of it affects nothing else, so it is summed up and forgotten as soon as
 * it is finished. What stays is the core, whose vertices are numbered in preorder from the root, 0.
 */
final class DominatorSearch {
  private static final int ONE_REFERRER = 1;
  private static final int SHARED = 2;

  /** The root dominates it, and other edges to it change nothing. */
  private static final int ROOT_HELD = 3;

  // A vertex's words. Each of the three phases puts them to its own use.
  private static final int NODE = 0;
  private static final int PARENT = 1;
  private static final int DOMINATOR = 1;
  private static final int HAS_CROSS_EDGE = 2;
  private static final int ANCESTOR = 2;
  private static final int JUMP = 2;
  private static final int NEXT_EDGE = 3;
  private static final int LEAST_SEMI = 3;
  private static final int DEPTH = 3;
  private static final int LAST_EDGE_IN = 4;
  private static final int SEMI = 4;
  private static final int VERTEX_WORDS = 5;

  private final Graph graph;
  private final Pace pace;
  private final Graph.Edges edges;

  /** Until the end, a shared node has its vertex here. */
  private final Words dominators;

  private final Words retained;
  private final Words sharing;
  private final Words core;

  /** The edges outside the depth-first tree: a source vertex, and the previous edge to the same. */
  private final Pairs crossEdges;

  private int vertices = 1;

  DominatorSearch(Graph graph, Words dominators, Words retained, Workspace scratch, Pace pace) {
    this.graph = graph;
    this.dominators = dominators;
    this.retained = retained;
    this.pace = pace;
    edges = graph.edges(pace);
    sharing = scratch.zeroed(graph.nodes() / 16 + 1);
    core = scratch.growable((long) VERTEX_WORDS * graph.nodes());
    crossEdges = new Pairs(scratch.growable(2L * graph.file().words.get(0) + 2L * graph.nodes()));
  }

  void run() {
    core.ensure(VERTEX_WORDS);
    crossEdges.add(0, 0);
    countReferrers();
    graph.forEachRoot(pace, (target, slot) -> searchFrom(target));
    for (int node = 1; node < graph.nodes(); node++) {
      pace.tick();
      searchFrom(node);
    }
    findSemidominators();
    findDominators();
    for (int vertex = vertices - 1; vertex > 0; vertex--) {
      pace.tick();
      int node = get(vertex, NODE);
      int dominator = get(get(vertex, DOMINATOR), NODE);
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
        int to = dominators.get(target);
        set(to, LAST_EDGE_IN, crossEdges.add(vertex, get(to, LAST_EDGE_IN)));
        set(vertex, HAS_CROSS_EDGE, 1);
      } else if (shared != ROOT_HELD) {
        set(vertex, NEXT_EDGE, edges.position());
        vertex = enter(target, vertex);
      }
    }
  }

  private int enter(int node, int parent) {
    int vertex = vertices++;
    core.ensure((long) VERTEX_WORDS * vertices);
    set(vertex, NODE, node);
    set(vertex, PARENT, parent);
    dominators.set(node, sharingOf(node) == SHARED ? vertex : get(parent, NODE));
    retained.set(node, (int) (graph.size(node) / DominatorTree.UNIT));
    edges.of(node);
    return vertex;
  }

  private int leave(int vertex) {
    int node = get(vertex, NODE);
    int parent = get(vertex, PARENT);
    int parentNode = get(parent, NODE);
    if (vertex == vertices - 1 && get(vertex, HAS_CROSS_EDGE) == 0 && sharingOf(node) != SHARED) {
      vertices--;
      retained.set(parentNode, retained.get(parentNode) + retained.get(node));
    }
    edges.of(parentNode, get(parent, NEXT_EDGE));
    return parent;
  }

  private void findSemidominators() {
    for (int vertex = vertices - 1; vertex > 0; vertex--) {
      pace.tick();
      int semi = get(vertex, PARENT);
      for (int edge = get(vertex, LAST_EDGE_IN); edge != 0; edge = crossEdges.second(edge)) {
        pace.tick();
        int source = crossEdges.first(edge);
        semi = Math.min(semi, source <= vertex ? source : leastSemiAbove(source, vertex));
      }
      set(vertex, SEMI, semi);
      set(vertex, LEAST_SEMI, semi);
      set(vertex, ANCESTOR, get(vertex, PARENT));
    }
  }

  /**
   * Over the ancestors that are beyond {@code limit}. The way up is reversed to serve as a stack.
   */
  private int leastSemiAbove(int from, int limit) {
    int vertex = from;
    int below = 0;
    int top;
    while ((top = get(vertex, ANCESTOR)) > limit) {
      pace.tick();
      set(vertex, ANCESTOR, below);
      below = vertex;
      vertex = top;
    }
    int least = get(vertex, LEAST_SEMI);
    while (below != 0) {
      int next = get(below, ANCESTOR);
      least = Math.min(least, get(below, LEAST_SEMI));
      set(below, LEAST_SEMI, least);
      set(below, ANCESTOR, top);
      below = next;
    }
    return least;
  }

  /**
   * A dominator is the first of the parent's dominators that is not beyond the semidominator.
   * Climbing one by one is quadratic on a linked list whose items a map holds too, so each vertex
   * also has a skew-binary jump (Myers), which makes a climb logarithmic.
   */
  private void findDominators() {
    for (int vertex = 1; vertex < vertices; vertex++) {
      pace.tick();
      int semi = get(vertex, SEMI);
      int dominator = get(vertex, PARENT);
      while (dominator > semi) {
        pace.tick();
        dominator = get(dominator, get(dominator, JUMP) > semi ? JUMP : DOMINATOR);
      }
      int depth = get(dominator, DEPTH);
      int jump = get(dominator, JUMP);
      int further = get(jump, JUMP);
      boolean doubles = depth - get(jump, DEPTH) == get(jump, DEPTH) - get(further, DEPTH);
      set(vertex, DOMINATOR, dominator);
      set(vertex, DEPTH, depth + 1);
      set(vertex, JUMP, doubles ? further : dominator);
    }
  }

  private int sharingOf(int node) {
    return (sharing.get(node >>> 4) >>> (2 * (node & 15))) & 3;
  }

  private void setSharing(int node, int value) {
    int shift = 2 * (node & 15);
    sharing.set(node >>> 4, (sharing.get(node >>> 4) & ~(3 << shift)) | (value << shift));
  }

  private int get(int vertex, int word) {
    return core.get((long) VERTEX_WORDS * vertex + word);
  }

  private void set(int vertex, int word, int value) {
    core.set((long) VERTEX_WORDS * vertex + word, value);
  }
}
