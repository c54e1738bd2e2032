package io.heapside.retention.graph;

/** For each node, the nearest one that every path to it passes, and the bytes that depend on it. */
public final class DominatorTree implements AutoCloseable {
  /** Retained sizes are kept as unsigned ints of this many bytes. */
  static final int UNIT = 8;

  /** The most that a graph's sizes may add up to. */
  public static final long MAX_BYTES = UNIT * 0xFFFF_FFFFL;

  private final int nodes;
  private final Scratch kept;
  private final Words dominators;
  private final Words retained;

  public DominatorTree(Graph graph, Workspace workspace, Pace pace) {
    nodes = graph.nodes();
    kept = new Scratch(workspace);
    try (Scratch scratch = new Scratch(workspace)) {
      dominators = kept.zeroed(nodes);
      retained = kept.zeroed(nodes);
      new DominatorSearch(graph, dominators, retained, scratch, pace).run();
    } catch (RuntimeException | Error e) {
      kept.close();
      throw e;
    }
  }

  public int nodes() {
    return nodes;
  }

  /** {@link Graph#ROOT} if no single object keeps the node alive. */
  public int dominator(int node) {
    return dominators.get(node);
  }

  /** With the node's own size. The root retains the whole heap. */
  public long retained(int node) {
    return UNIT * Integer.toUnsignedLong(retained.get(node));
  }

  @Override
  public void close() {
    kept.close();
  }
}
