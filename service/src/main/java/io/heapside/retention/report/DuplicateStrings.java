package io.heapside.retention.report;

import io.heapside.retention.Inquiry;
import io.heapside.retention.TypeKind;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Largest;
import io.heapside.retention.graph.Words;

/** Groups strings by the keyed hash of their bytes. The first of each group is the one to keep. */
final class DuplicateStrings {
  private static final int FIRST = 0;
  private static final int COPIES = 1;
  private static final int SPARE_EIGHTS = 2;

  /** Until the group has a copy, a part of its hash, which spares most looks at the first. */
  private static final int LAST = 3;

  private static final int GROUP_WORDS = 4;

  private final Inquiry inquiry;
  private final Graph graph;
  private final Graph.Edges edges;
  private final boolean[] isString;
  private final long capacity;
  private final Words groups;

  /** A bit for each node. Strings may share their bytes already. */
  private final Words seenArrays;

  private final long[] ahead = new long[256];
  private int lookedUntil;

  DuplicateStrings(Inquiry inquiry) {
    this.inquiry = inquiry;
    graph = inquiry.graph();
    edges = graph.edges(inquiry.pace());
    boolean[] strings = inquiry.types().matching(type -> type == String.class);
    isString = strings;
    long[] count = {0};
    inquiry.forEachNode(node -> count[0] += strings[inquiry.graph().type(node)] ? 1 : 0);
    capacity = count[0] + count[0] / 2 + 1;
    groups = inquiry.scratch().zeroed(GROUP_WORDS * capacity);
    seenArrays = inquiry.scratch().zeroed(graph.nodes() / Integer.SIZE + 1);
  }

  /** Call it once for each node. Returns what sharing an earlier string would free, or zero. */
  long add(int node) {
    int array = isString[graph.type(node)] ? arrayOf(node) : Graph.ROOT;
    if (array == Graph.ROOT) {
      return 0;
    }
    int seen = seenArrays.get(array / Integer.SIZE);
    seenArrays.set(array / Integer.SIZE, seen | (1 << array));
    if (node >= lookedUntil) {
      lookAhead(node);
    }
    long hash = graph.file().hash(array);
    long at = find(hash);
    if (groups.get(at + FIRST) == 0) {
      groups.set(at + FIRST, node);
      groups.set(at + LAST, (int) hash);
      return 0;
    }
    long spare = graph.size(node) + ((seen & (1 << array)) == 0 ? graph.size(array) : 0);
    groups.set(at + LAST, node);
    groups.set(at + COPIES, groups.get(at + COPIES) + 1);
    groups.set(at + SPARE_EIGHTS, groups.get(at + SPARE_EIGHTS) + (int) (spare / 8));
    return spare;
  }

  /** Reads the groups of the next few strings at once, so that the cache misses overlap. */
  private void lookAhead(int from) {
    lookedUntil = Math.min(graph.nodes(), from + ahead.length);
    int count = 0;
    for (int node = from; node < lookedUntil; node++) {
      int array = isString[graph.type(node)] ? arrayOf(node) : Graph.ROOT;
      if (array != Graph.ROOT) {
        ahead[count++] = GROUP_WORDS * (graph.file().hash(array) % capacity);
      }
    }
    for (int i = 0; i < count; i++) {
      ahead[i] = groups.get(ahead[i]);
    }
  }

  private long find(long hash) {
    long index = hash % capacity;
    for (int first; (first = groups.get(GROUP_WORDS * index + FIRST)) != 0; ) {
      long at = GROUP_WORDS * index;
      boolean mayMatch = groups.get(at + COPIES) > 0 || groups.get(at + LAST) == (int) hash;
      if (mayMatch && graph.file().hash(arrayOf(first)) == hash) {
        break;
      }
      index = (index + 1) % capacity;
    }
    return GROUP_WORDS * index;
  }

  /** A string that is still being built has none. */
  private int arrayOf(int string) {
    boolean hasOne =
        edges.of(string).next()
            && inquiry.fields().kind(edges.target()) == TypeKind.PRIMITIVE_ARRAY;
    return hasOne ? edges.target() : Graph.ROOT;
  }

  /** The groups that waste the most. */
  int[] largest(int limit) {
    Largest largest = new Largest(limit);
    for (int group = 0; group < capacity; group++) {
      inquiry.pace().tick();
      if (copies(group) > 0) {
        largest.offer(group, spareBytes(group));
      }
    }
    return largest.items();
  }

  int first(int group) {
    return groups.get((long) GROUP_WORDS * group + FIRST);
  }

  int last(int group) {
    return groups.get((long) GROUP_WORDS * group + LAST);
  }

  /** Beside the first. */
  long copies(int group) {
    return groups.get((long) GROUP_WORDS * group + COPIES);
  }

  long spareBytes(int group) {
    return 8 * Integer.toUnsignedLong(groups.get((long) GROUP_WORDS * group + SPARE_EIGHTS));
  }
}
