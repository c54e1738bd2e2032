package io.heapside.retention.graph;

/**
 * The tree of shortest paths from the roots, searched breadth first and only as far as the
 * questions need. A path crosses a soft reference only if there is no other. A static field of a
 * permanent class counts as a root, and wins a tie with any other root.
 *
 * <p>After a method has thrown, the search goes on where it stopped.
 */
public final class ShortestPaths implements AutoCloseable {
  /** A later edge's slot is noted, since finding it again would take too long. */
  private static final int SEARCHED_EDGES = 48;

  private final Graph graph;
  private final Scratch scratch;

  /** Zero if not reached, the parent plus one, or the complement of an index into noted. */
  private final Words parents;

  private final Pairs noted;
  private final Pairs softEdges;
  private final Lookahead lookahead;
  private Words level;
  private Words nextLevel;
  private int expanded;
  private int levelSize;
  private int nextLevelSize;
  private int levelsBegun;
  private int lastOrphan;

  public ShortestPaths(Graph graph, Workspace workspace) {
    this.graph = graph;
    scratch = new Scratch(workspace);
    try {
      parents = scratch.zeroed(graph.nodes());
      noted = new Pairs(scratch.growable(2L * graph.nodes()));
      softEdges = new Pairs(scratch.growable(4L * graph.nodes()));
      lookahead = new Lookahead(graph, parents);
      level = scratch.growable(graph.nodes());
      nextLevel = scratch.growable(graph.nodes());
    } catch (RuntimeException | Error e) {
      scratch.close();
      throw e;
    }
  }

  /** The node before this one on its path, or {@link Graph#ROOT}. */
  public int parent(int node, Pace pace) {
    if (parents.get(node) == 0) {
      searchFor(node, pace);
    }
    return parentSoFar(node);
  }

  /** With no search: {@link Graph#ROOT} also for a node that has not been reached. */
  public int parentSoFar(int node) {
    int word = parents.get(node);
    return word >= 0 ? Math.max(word - 1, Graph.ROOT) : noted.first(~word);
  }

  /** The slot by which the parent holds the node. For a root's number 0, the JVM holds it. */
  public int slot(int node, Graph.Edges edges, Pace pace) {
    int parent = parent(node, pace);
    int word = parents.get(node);
    if (word < 0) {
      return noted.second(~word);
    }
    edges.of(parent);
    while (edges.next() && (edges.target() != node || edges.isSoft())) {}
    return edges.slot();
  }

  private void searchFor(int node, Pace pace) {
    Graph.Edges edges = graph.edges(pace);
    while (parents.get(node) == 0) {
      if (expanded == levelSize) {
        beginLevel(pace);
      } else {
        if (expanded % Lookahead.NODES == 0 && levelSize > Lookahead.NODES) {
          lookahead.below(level, expanded, levelSize, 1);
        }
        expand(level.get(expanded), edges);
        expanded++;
      }
    }
  }

  private void expand(int holder, Graph.Edges edges) {
    edges.of(holder);
    for (int count = 0; edges.next(); count++) {
      int target = edges.target();
      if (parents.get(target) != 0) {
        continue;
      }
      if (edges.isSoft()) {
        softEdges.add(holder, edges.slot());
      } else if (count < SEARCHED_EDGES) {
        reach(target, holder + 1);
      } else {
        reachNoting(target, holder, edges.slot());
      }
    }
  }

  private void beginLevel(Pace pace) {
    if (levelsBegun < 2) {
      boolean classes = levelsBegun == 0;
      graph.forEachRoot(
          pace,
          (target, slot) -> {
            if (classes == (slot == Graph.CLASS)) {
              reachNoting(target, Graph.ROOT, slot);
            }
          });
      levelsBegun++;
    } else if (nextLevelSize == 0 && softEdges.size > 0) {
      crossSoftEdges(graph.edges(pace));
    } else if (nextLevelSize == 0) {
      // An engine has counted it, and no exported edge says why.
      reachNoting(++lastOrphan, Graph.ROOT, 0);
      pace.tick();
    }
    Words done = level;
    level = nextLevel;
    levelSize = nextLevelSize;
    nextLevel = done;
    nextLevelSize = 0;
    expanded = 0;
  }

  private void crossSoftEdges(Graph.Edges edges) {
    for (int i = 0; i < softEdges.size; i++) {
      for (edges.of(softEdges.first(i)); edges.next(); ) {
        if (edges.slot() == softEdges.second(i)) {
          reachNoting(edges.target(), softEdges.first(i), edges.slot());
        }
      }
    }
    softEdges.size = 0;
  }

  private void reachNoting(int target, int holder, int slot) {
    if (parents.get(target) == 0) {
      nextLevel.ensure(nextLevelSize + 1L);
      reach(target, ~noted.add(holder, slot));
    }
  }

  private void reach(int target, int parentWord) {
    if (!graph.isLeaf(target)) {
      nextLevel.put(nextLevelSize, target);
      nextLevelSize++;
    }
    parents.set(target, parentWord);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
