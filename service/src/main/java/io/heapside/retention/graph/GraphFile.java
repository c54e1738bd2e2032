package io.heapside.retention.graph;

/**
 * Reads what an engine has exported, which is these ints:
 *
 * <ol>
 *   <li>the file's length, and the numbers of nodes, types and subjects;
 *   <li>for each node, where its record begins, or else the complement of a short form;
 *   <li>for each type, the usual size of an instance in units of 8 bytes, and its Class's node;
 *   <li>for each subject, its node, or 0 if it is not live;
 *   <li>the records.
 * </ol>
 *
 * <p>A record begins with a header: bit 30, bit 29 if a size follows, 23 bits of type, and 6 bits
 * of the first edge's slot. It ends at a zero or the next header. In between, a positive word is
 * the target of the edge at the current slot, which then goes up by one. A negative word is the
 * complement of a number: the size, three words of digest for a primitive array if those were asked
 * for, or else the next edge's slot.
 *
 * <p>A short form stands for a whole record. A leaf's is for a small object with no edges: 22 bits
 * of type and 8 of size. A link's is for one of its type's usual size with a single edge to a node
 * nearby: bit 30, 16 bits of type, 6 of slot, and 8 of signed distance.
 *
 * <p>Node 0 is no object. Its edges are the GC roots.
 */
public final class GraphFile {
  static final int HEADER = 1 << 30;
  static final int HAS_SIZE = 1 << 29;
  static final int TYPE_SHIFT = 6;
  static final int LEAF_SIZE_BITS = 8;
  static final int LINK = 1 << 30;
  static final int LINK_DISTANCE_BITS = 8;
  static final int HEAD_WORDS = 4;

  final Words words;
  private final int nodes;
  private final int types;
  private final int[] usualSizes;

  public GraphFile(Words words) {
    this.words = words;
    nodes = words.get(1);
    types = words.get(2);
    usualSizes = new int[types];
    for (int type = 0; type < types; type++) {
      usualSizes[type] = words.get(HEAD_WORDS + nodes + 2L * type);
    }
  }

  /** With node 0. */
  public int nodes() {
    return nodes;
  }

  public int types() {
    return types;
  }

  /** Zero if the type's Class object is not live. */
  public int classNode(int type) {
    return words.get(HEAD_WORDS + nodes + 2L * type + 1);
  }

  public int subject(int index) {
    return words.get(HEAD_WORDS + nodes + 2L * types + index);
  }

  public int type(int node) {
    int record = record(node);
    return record < 0 ? typeInShort(~record) : typeIn(words.get(record));
  }

  /** The shallow size in bytes. */
  public long size(int node) {
    int record = record(node);
    if (record < 0) {
      int form = ~record;
      return 8L
          * (form < LINK ? form & ((1 << LEAF_SIZE_BITS) - 1) : usualSizes[typeInShort(form)]);
    }
    int header = words.get(record);
    return 8L * ((header & HAS_SIZE) != 0 ? ~words.get(record + 1L) : usualSizes[typeIn(header)]);
  }

  /** Of a byte array in a graph with digests: 62 bits that are equal for equal contents. */
  public long hash(int node) {
    int record = record(node);
    return (long) ~words.get(record + 2L) << 31 | ~words.get(record + 3L);
  }

  /** Of a primitive array in a graph with digests: the zeros at its end, in whole KiB. */
  public long zeroTailBytes(int node) {
    return 1024L * ~words.get(record(node) + 4L);
  }

  int record(int node) {
    return words.get((long) HEAD_WORDS + node);
  }

  static int typeInShort(int form) {
    return form < LINK
        ? form >>> LEAF_SIZE_BITS
        : (form - LINK) >>> (LINK_DISTANCE_BITS + TYPE_SHIFT);
  }

  static int typeIn(int header) {
    return (header & (HAS_SIZE - 1)) >>> TYPE_SHIFT;
  }
}
