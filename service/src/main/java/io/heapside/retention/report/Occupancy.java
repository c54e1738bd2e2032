package io.heapside.retention.report;

import static io.heapside.heap.graph.FieldSlots.REFERENCE_BYTES;

import io.heapside.retention.Field;
import io.heapside.retention.Inquiry;
import io.heapside.retention.TypeKind;
import io.heapside.retention.graph.Graph;
import java.util.Set;

/** Tells from the graph alone how full a collection or an array is. Nulls count as room. */
final class Occupancy {
  /** Those that keep all their contents in links or in an array of their own. */
  private static final Set<String> MEASURABLE =
      Set.of(
          ("ArrayList Vector Stack ArrayDeque PriorityQueue LinkedList HashMap LinkedHashMap"
                  + " Hashtable WeakHashMap IdentityHashMap TreeMap HashSet LinkedHashSet TreeSet"
                  + " concurrent.ConcurrentHashMap concurrent.CopyOnWriteArrayList")
              .split(" ", -1));

  private static final String PACKAGE = "java.util.";

  /** No array header is longer, so room is never overstated. */
  private static final int HEADER_BYTES = REFERENCE_BYTES == 4 ? 16 : 24;

  private final Inquiry inquiry;
  private final Graph graph;
  private final boolean[] measurable;
  private final Graph.Edges outer;
  private final Graph.Edges inner;
  private final Graph.Edges elements;

  /** Of the collection measured last: whether it holds nothing. */
  boolean isEmpty;

  /** Its own bytes, and those of its parts. */
  long bytes;

  /** What {@link #spareIn} says of its array. */
  long spareBytes;

  Occupancy(Inquiry inquiry) {
    this.inquiry = inquiry;
    graph = inquiry.graph();
    measurable =
        inquiry
            .types()
            .matching(
                type ->
                    type.getName().startsWith(PACKAGE)
                        && MEASURABLE.contains(type.getName().substring(PACKAGE.length())));
    outer = graph.edges(inquiry.pace());
    inner = graph.edges(inquiry.pace());
    elements = graph.edges(inquiry.pace());
  }

  boolean isMeasurable(int node) {
    return measurable[graph.type(node)];
  }

  void measure(int collection) {
    isEmpty = true;
    bytes = 0;
    spareBytes = 0;
    addParts(collection, outer);
  }

  /** A set's map is as deep as it goes. */
  private void addParts(int collection, Graph.Edges edges) {
    bytes += graph.size(collection);
    for (edges.of(collection); edges.next(); ) {
      int part = edges.target();
      Field field = inquiry.fields().at(collection, edges.slot());
      if (!inquiry.fields().staysInside(collection, false, field, part)) {
        continue;
      }
      TypeKind kind = inquiry.fields().kind(part);
      if (kind.isObjectArray()) {
        long used = usedIn(part);
        isEmpty &= used == 0;
        // The array of no elements is one that all empty lists share.
        bytes += graph.size(part) > HEADER_BYTES ? graph.size(part) : 0;
        spareBytes += spareIn(part, used);
      } else if (edges == outer && isMeasurable(part)) {
        addParts(part, inner);
      } else if (kind == TypeKind.LINK || (field != null && field.name().equals("m"))) {
        // The latter is a TreeSet that is a view of a part of another.
        isEmpty = false;
      }
    }
  }

  long usedIn(int array) {
    long used = 0;
    for (elements.of(array); elements.next(); ) {
      used += elements.slot() == Graph.CLASS ? 0 : 1;
    }
    return used;
  }

  /** Zero unless under a quarter is used; else what is beyond twice the used part. */
  long spareIn(int array, long used) {
    long slots = (graph.size(array) - HEADER_BYTES) / REFERENCE_BYTES;
    return 4 * used < slots ? (slots - 2 * used) * REFERENCE_BYTES : 0;
  }
}
