package io.heapside.retention.graph;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The edges of a file, and those that follow from classes. A class that can never be unloaded is a
 * root. Any other is held by each of its instances.
 */
public final class Graph {
  public static final int ROOT = 0;

  /** The slot of an edge that is no field or element. */
  public static final int OPAQUE = Integer.MAX_VALUE;

  /** The slot of the edge to an object's class, or from the root to a permanent class. */
  public static final int CLASS = -1;

  /** For a type that is no soft reference. */
  public static final int NO_SLOT = -2;

  /** Hears of an edge from the root. */
  public interface RootVisitor {
    void visit(int target, int slot);
  }

  private final GraphFile file;
  private final int[] permanentClasses;
  private final int[] heldClasses;
  private final int[] softSlots;

  /**
   * @param softSlot for a type, the slot that holds its target only softly
   */
  public Graph(GraphFile file, IntPredicate isPermanent, IntUnaryOperator softSlot) {
    this.file = file;
    permanentClasses =
        types().filter(isPermanent).map(file::classNode).filter(node -> node != 0).toArray();
    heldClasses = types().map(type -> isPermanent.test(type) ? 0 : file.classNode(type)).toArray();
    softSlots = types().map(softSlot).toArray();
  }

  private IntStream types() {
    return IntStream.range(0, file.types());
  }

  public GraphFile file() {
    return file;
  }

  public int nodes() {
    return file.nodes();
  }

  public int type(int node) {
    return file.type(node);
  }

  public long size(int node) {
    return file.size(node);
  }

  /** Whether it can be told at a glance that the node has no edges. */
  boolean isLeaf(int node) {
    int form = ~file.record(node);
    return form >= 0 && form < GraphFile.LINK && heldClasses[GraphFile.typeInShort(form)] == 0;
  }

  public boolean isSoft(int holder, int slot) {
    return holder != ROOT && softSlots[type(holder)] == slot;
  }

  /** The permanent classes come first. A target may come more than once. */
  public void forEachRoot(Pace pace, RootVisitor visitor) {
    for (int node : permanentClasses) {
      visitor.visit(node, CLASS);
    }
    for (Edges edges = new Edges(pace).of(ROOT); edges.next(); ) {
      visitor.visit(edges.target, edges.slot);
    }
  }

  public Edges edges(Pace pace) {
    return new Edges(pace);
  }

  /** A cursor over one node's edges at a time. It ticks its pace. */
  public final class Edges {
    private static final int DONE = 0;
    private static final int ONLY_CLASS = -1;
    private static final int AT_LINK = -2;
    private static final int FIRST_SLOT = (1 << GraphFile.TYPE_SHIFT) - 1;

    private final Words words = file.words;
    private final Pace pace;
    private int type;
    private int heldClass;
    private int start;
    private int position;
    private int nextSlot;
    private int slot;
    private int target;

    private Edges(Pace pace) {
      this.pace = pace;
    }

    public Edges of(int node) {
      int record = file.record(node);
      if (record < 0) {
        int form = ~record;
        type = GraphFile.typeInShort(form);
        heldClass = heldClasses[type];
        position = form < GraphFile.LINK ? afterFields() : AT_LINK;
        // Of a leaf these two are never read.
        target = node + (byte) form;
        slot = (form >>> GraphFile.LINK_DISTANCE_BITS) & FIRST_SLOT;
        return this;
      }
      start = record;
      int header = words.get(record);
      type = GraphFile.typeIn(header);
      heldClass = node == ROOT ? 0 : heldClasses[type];
      position = record + ((header & GraphFile.HAS_SIZE) == 0 ? 1 : 2);
      nextSlot = header & FIRST_SLOT;
      return this;
    }

    private int afterFields() {
      return heldClass == 0 ? DONE : ONLY_CLASS;
    }

    /** Goes on from an earlier {@link #position}. Slots are then unknown. */
    Edges of(int node, int from) {
      of(node).position = from;
      return this;
    }

    int position() {
      return position;
    }

    public boolean next() {
      pace.tick();
      if (position == DONE) {
        return false;
      } else if (position == AT_LINK) {
        position = afterFields();
        return true;
      }
      int word = position == ONLY_CLASS ? 0 : words.get(position++);
      for (; word < 0; word = words.get(position++)) {
        nextSlot = ~word;
      }
      if (word != 0 && word < GraphFile.HEADER) {
        target = word;
        slot = nextSlot;
        nextSlot += slot == OPAQUE ? 0 : 1;
        return true;
      }
      position = DONE;
      target = heldClass;
      slot = CLASS;
      return target != 0;
    }

    /** How many words of its record the cursor has passed. */
    int wordsPassed() {
      return position > 0 ? position - start : 0;
    }

    /** Copies the targets that lie within the next few words, and returns how many they are. */
    int peek(int[] into, int from, int most) {
      if (position == AT_LINK && most > 0) {
        into[from] = target;
        return 1;
      }
      int count = 0;
      for (int at = position; position > 0 && at - position < most; at++) {
        int word = words.get(at);
        if (word == 0 || word >= GraphFile.HEADER) {
          break;
        } else if (word > 0) {
          into[from + count++] = word;
        }
      }
      return count;
    }

    public int target() {
      return target;
    }

    /** A field's number, an element's index, {@link #OPAQUE} or {@link #CLASS}. */
    public int slot() {
      return slot;
    }

    boolean isSoft() {
      return slot == softSlots[type];
    }
  }
}
