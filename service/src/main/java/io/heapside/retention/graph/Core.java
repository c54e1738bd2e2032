package io.heapside.retention.graph;

/**
 * The vertices that a {@link DominatorSearch} keeps, numbered in preorder from the root, 0. Finds
 * their dominators by Semi-NCA (Georgiadis and Tarjan).
 */
final class Core {
  // A vertex's words. Each of the three phases puts them to its own use.
  static final int NODE = 0;
  static final int PARENT = 1;
  static final int DOMINATOR = 1;
  static final int HAS_CROSS_EDGE = 2;
  private static final int ANCESTOR = 2;
  private static final int JUMP = 2;
  static final int NEXT_EDGE = 3;
  private static final int LEAST_SEMI = 3;
  private static final int DEPTH = 3;
  private static final int LAST_EDGE_IN = 4;
  private static final int SEMI = 4;
  private static final int VERTEX_WORDS = 5;

  private static final int RECENT_EDGES = 4096;

  private final Pace pace;
  private final Words core;

  /**
   * The edges outside the depth-first tree: a source vertex, and first the target, then the
   * previous edge to the same.
   */
  private final Pairs crossEdges;

  private final long[] recentEdges = new long[RECENT_EDGES];
  int vertices = 1;

  Core(Graph graph, Workspace scratch, Pace pace) {
    this.pace = pace;
    core = scratch.growable((long) VERTEX_WORDS * graph.nodes());
    crossEdges = new Pairs(scratch.growable(2L * graph.file().words.get(0) + 4L * graph.nodes()));
    core.ensure(VERTEX_WORDS);
    crossEdges.add(0, 0);
  }

  /** Returns the new vertex. */
  int add(int node, int parent) {
    int vertex = vertices++;
    core.ensure((long) VERTEX_WORDS * vertices);
    set(vertex, NODE, node);
    set(vertex, PARENT, parent);
    return vertex;
  }

  /** An array may hold one object millions of times, and once says as much. */
  void addCrossEdge(int from, int to) {
    long edge = (long) from << 32 | to;
    if (recentEdges[to % RECENT_EDGES] != edge) {
      recentEdges[to % RECENT_EDGES] = edge;
      crossEdges.add(from, to);
      set(from, HAS_CROSS_EDGE, 1);
    }
  }

  /** Afterwards each vertex has its {@link #DOMINATOR}. */
  void solve() {
    linkCrossEdges();
    findSemidominators();
    findDominators();
  }

  /** In a pass of its own the cache misses overlap, as they would not in the search. */
  private void linkCrossEdges() {
    for (int edge = 1; edge < crossEdges.size; edge++) {
      pace.tick();
      int target = crossEdges.second(edge);
      crossEdges.setSecond(edge, get(target, LAST_EDGE_IN));
      set(target, LAST_EDGE_IN, edge);
    }
  }

  /** As {@link Lookahead} does, for the first steps from the vertices below {@code top}. */
  private void lookAheadAtSources(int top, int[] ahead) {
    for (int i = 0; i < ahead.length; i++) {
      ahead[i] = crossEdges.first(get(top - i, LAST_EDGE_IN));
    }
    for (int level = 0; level < 3; level++) {
      for (int i = 0; i < ahead.length; i++) {
        ahead[i] = get(ahead[i] > top ? ahead[i] : 0, ANCESTOR);
      }
    }
  }

  private void findSemidominators() {
    int[] ahead = new int[Lookahead.NODES];
    for (int vertex = vertices - 1; vertex > 0; vertex--) {
      pace.tick();
      if (vertex % ahead.length == 0) {
        lookAheadAtSources(vertex, ahead);
      }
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

  int get(int vertex, int word) {
    return core.get((long) VERTEX_WORDS * vertex + word);
  }

  void set(int vertex, int word, int value) {
    core.set((long) VERTEX_WORDS * vertex + word, value);
  }
}
