package io.heapside.retention.graph;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Writes a graph in the engines' format, and provides arrays on the Java heap. */
final class Sketch {
  static final Workspace WORKSPACE = capacity -> new HeapWords(capacity);

  /** An object of this type holds its slot 0 softly. */
  static final int SOFT = 1;

  private Sketch() {}

  static long sizeOf(int node) {
    return 8L * (2 + node % 5);
  }

  /** A target of zero is a null slot. */
  static Graph of(int nodes, IntFunction<int[]> targets, IntUnaryOperator type) {
    Words words = WORKSPACE.growable(Integer.MAX_VALUE);
    int next = GraphFile.HEAD_WORDS + nodes + 4;
    words.ensure(next);
    for (int node = 0; node < nodes; node++) {
      words.set(GraphFile.HEAD_WORDS + node, next);
      int header = GraphFile.HEADER | GraphFile.HAS_SIZE;
      words.put(next++, header | (type.applyAsInt(node) << GraphFile.TYPE_SHIFT));
      words.put(next++, ~(int) (sizeOf(node) / 8));
      int[] slots = targets.apply(node);
      for (int slot = 0; slot < slots.length; slot++) {
        words.put(next++, slots[slot] == 0 ? ~(slot + 1) : slots[slot]);
      }
    }
    words.put(next++, 0);
    words.set(0, next);
    words.set(1, nodes);
    words.set(2, 2);
    return new Graph(new GraphFile(words), any -> true, t -> t == SOFT ? 0 : Graph.NO_SLOT);
  }

  /** As strict about what was ensured as a mapped file is. */
  private static final class HeapWords implements Words {
    private final long capacity;
    private int[] ints = new int[0];
    private long length;

    HeapWords(long capacity) {
      this.capacity = capacity;
    }

    @Override
    public int get(long index) {
      return ints[(int) Objects.checkIndex(index, length)];
    }

    @Override
    public void set(long index, int value) {
      ints[(int) Objects.checkIndex(index, length)] = value;
    }

    @Override
    public void ensure(long wanted) {
      length = Math.max(length, Objects.checkIndex(wanted, capacity + 1));
      if (length > ints.length) {
        ints = Arrays.copyOf(ints, (int) Math.max(length, 2L * ints.length));
      }
    }

    @Override
    public void close() {
      length = 0;
    }
  }
}
