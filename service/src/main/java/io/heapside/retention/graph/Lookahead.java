package io.heapside.retention.graph;

/**
 * Brings what a search will soon read into the processor's cache. A search waits for one miss after
 * another, since each word says where the next is. Reading the same words for many nodes, a stage
 * at a time, lets the misses overlap. It changes nothing that a search can see.
 */
final class Lookahead {
  /** How many nodes are worth looking at together. */
  static final int NODES = 64;

  private static final int WORDS_PER_RECORD = 8;
  private static final int WIDEST = 8 * NODES;

  private final GraphFile file;
  private final Graph.Edges edges;
  private final Words[] tables;
  private int[] nodes = new int[WIDEST];
  private int[] targets = new int[WIDEST];
  private int count;

  /** Keeps the compiler from dropping the reads. */
  int checksum;

  /** The search has a word for each node in each table. In the first, zero means not reached. */
  Lookahead(Graph graph, Words... tables) {
    file = graph.file();
    edges = graph.edges(new Pace((phase, steps) -> {}));
    this.tables = tables.clone();
  }

  /** Looks at the next few nodes of a list, and as many levels below them. */
  void below(Words list, int from, int to, int levels) {
    count = Math.min(NODES, to - from);
    for (int i = 0; i < count; i++) {
      nodes[i] = list.get((long) from + i);
    }
    descend(levels);
  }

  /** The same for a cursor's next few targets. */
  void below(Graph.Edges cursor, int levels) {
    count = cursor.peek(nodes, 0, NODES);
    dropReached();
    descend(levels);
  }

  private void descend(int levels) {
    for (int level = 0; level < levels; level++) {
      readTables();
      readRecords();
      int found = 0;
      for (int i = 0; i < count; i++) {
        found +=
            edges.of(nodes[i]).peek(targets, found, Math.min(WORDS_PER_RECORD, WIDEST - found));
      }
      int[] done = nodes;
      nodes = targets;
      targets = done;
      count = found;
      dropReached();
    }
    readTables();
  }

  private void dropReached() {
    Words reached = tables[0];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int word = reached.get(nodes[i]);
      nodes[kept] = nodes[i];
      // No branch, which would have to wait for the word.
      kept += ~(word | -word) >>> 31;
    }
    count = kept;
  }

  private void readTables() {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += file.record(nodes[i]);
    }
    for (Words table : tables) {
      for (int i = 0; i < count; i++) {
        sum += table.get(nodes[i]);
      }
    }
    checksum += sum;
  }

  private void readRecords() {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += file.words.get(Math.max(0, file.record(nodes[i])));
    }
    checksum += sum;
  }
}
