package io.heapside.retention.graph;

import org.jspecify.annotations.Nullable;

/**
 * A word for each node that can be worked out again. While few are set it is a small cache, which
 * may forget any but the last; after that it takes a whole array, and forgets no more.
 */
public final class Memo {
  private static final int CACHED = 1 << 15;

  private final Workspace scratch;
  private final int nodes;
  private final int[] cachedNodes = new int[CACHED];
  private final int[] cachedWords = new int[CACHED];
  private int setsLeft = 8 * CACHED;
  private @Nullable Words all;

  public Memo(Workspace scratch, int nodes) {
    this.scratch = scratch;
    this.nodes = nodes;
  }

  /** Zero if it is not set, or forgotten. */
  public int get(int node) {
    if (all != null) {
      return all.get(node);
    }
    return cachedNodes[node % CACHED] == node ? cachedWords[node % CACHED] : 0;
  }

  public void set(int node, int word) {
    if (all == null && --setsLeft < 0) {
      all = scratch.zeroed(nodes);
    }
    if (all != null) {
      all.set(node, word);
    } else {
      cachedNodes[node % CACHED] = node;
      cachedWords[node % CACHED] = word;
    }
  }
}
