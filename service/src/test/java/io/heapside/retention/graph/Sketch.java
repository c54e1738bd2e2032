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

  private static final int USUAL_SIZE = 16;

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
      int[] slots = targets.apply(node);
      int form = shortForm(node, type.applyAsInt(node), slots);
      words.set(GraphFile.HEAD_WORDS + node, form < 0 ? next : ~form);
      if (form >= 0) {
        continue;
      }
      int header = GraphFile.HEADER | GraphFile.HAS_SIZE;
      words.put(next++, header | (type.applyAsInt(node) << GraphFile.TYPE_SHIFT));
      words.put(next++, ~(int) (sizeOf(node) / 8));
      for (int slot = 0; slot < slots.length; slot++) {
        words.put(next++, slots[slot] == 0 ? ~(slot + 1) : slots[slot]);
      }
    }
    words.put(next++, 0);
    words.set(0, next);
    words.set(1, nodes);
    words.set(2, 2);
    words.set(GraphFile.HEAD_WORDS + nodes, USUAL_SIZE / 8);
    words.set(GraphFile.HEAD_WORDS + nodes + 2, USUAL_SIZE / 8);
    return new Graph(new GraphFile(words), any -> true, t -> t == SOFT ? 0 : Graph.NO_SLOT);
  }

  /** Negative if the node needs a record. */
  private static int shortForm(int node, int type, int[] slots) {
    if (node != Graph.ROOT && slots.length == 0) {
      return (type << GraphFile.LEAF_SIZE_BITS) | (int) (sizeOf(node) / 8);
    }
    int slot = slots.length - 1;
    boolean isLink =
        node != Graph.ROOT
            && sizeOf(node) == USUAL_SIZE
            && slot < 2
            && slots[slot] != 0
            && (slot == 0 || slots[0] == 0)
            && Math.abs(slots[slot] - node) < 128;
    return isLink ? GraphFile.LINK | (type << 14) | (slot << 8) | ((slots[slot] - node) & 255) : -1;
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
