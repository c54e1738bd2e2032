package io.heapside.retention;

import io.heapside.heap.graph.GcRoot;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Memo;
import io.heapside.retention.graph.Tallies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a shortest path by its two most telling parts: the last static field or else the root,
 * and the last field after it that has a collection or an array. Paths alike in both have one
 * holder.
 */
public final class Holders {
  public static final int NO_LABEL = 0;
  public static final String ANY_THREAD = "a thread";

  private static final int MAX_CACHED_FIELDS = 50_000;
  private static final int NODES_AHEAD = 256;

  private static final Pattern BUFFER =
      Pattern.compile(
          "java\\.(nio\\.\\w+Buffer|lang\\.(String|AbstractStringBuilder)|io\\.ByteArray\\w+Stream)");

  private final Inquiry inquiry;
  private final Fields fields;
  private final List<String> labels = new ArrayList<>(List.of("many other holders"));
  private final Map<String, Integer> labelNumbers = new HashMap<>();
  private final IdentityHashMap<Field, Integer> fieldLabels = new IdentityHashMap<>();

  /** A row for each holder: the labels of its two parts. */
  private final Tallies holders = new Tallies();

  /** A node's holder times 4, plus 2 if it is inside a collection, plus 1. */
  private final Memo states;

  private final IntPredicate isKnown;
  private final IntConsumer derive = this::derive;

  /** Keeps the compiler from dropping the reads of {@link #lookAhead}. */
  int checksum;

  public Holders(Inquiry inquiry) {
    this.inquiry = inquiry;
    fields = inquiry.fields();
    Memo known = new Memo(inquiry.scratch(), inquiry.graph().nodes());
    states = known;
    isKnown = node -> known.get(node) != 0;
  }

  /** Below {@link Tallies#MAX_ROWS}. */
  public int of(int node) {
    return stateOf(node) >>> 2;
  }

  /** Visits every node, for a visitor that asks for the holders of most. */
  public void forEachNode(IntConsumer visitor) {
    int[] ahead = new int[NODES_AHEAD];
    inquiry.forEachNode(
        node -> {
          if (node % NODES_AHEAD == 0) {
            lookAhead(node, ahead);
          }
          visitor.accept(node);
        });
  }

  /** Reads about the next nodes' distant ancestors at once, so that the cache misses overlap. */
  private void lookAhead(int first, int[] ahead) {
    Graph graph = inquiry.graph();
    int count = Math.min(ahead.length, graph.nodes() - first);
    Arrays.setAll(ahead, i -> first + i);
    for (int level = 0; level < 3; level++) {
      int distant = 0;
      for (int i = 0; i < count; i++) {
        int parent = inquiry.parentSoFar(ahead[i]);
        ahead[distant] = parent;
        distant += parent != Graph.ROOT && Math.abs(parent - first) > ahead.length ? 1 : 0;
      }
      count = 0;
      for (int i = 0; i < distant; i++) {
        int parent = ahead[i];
        checksum += graph.type(parent);
        ahead[count] = parent;
        count += states.get(parent) == 0 ? 1 : 0;
      }
    }
  }

  /** Whether the node is a part of a JDK collection. */
  public boolean isInside(int node) {
    return (stateOf(node) & 2) != 0;
  }

  /** As {@code Session.cart under static Registry.sessions}. */
  public String text(int holder) {
    int origin = holders.first(holder);
    int collection = holders.second(holder);
    return origin == collection ? label(origin) : label(collection) + " under " + label(origin);
  }

  /** The node's holder, after the field that has the node if that says more. */
  public String textWithField(int held) {
    int node = outsideBuffer(held);
    int field = fieldOf(node);
    return field == NO_LABEL || field == holders.second(of(node))
        ? text(of(node))
        : label(field) + " under " + label(holders.first(of(node)));
  }

  /** {@code ByteBuffer.hb} names no place in the application; the field with the buffer does. */
  private int outsideBuffer(int node) {
    int parent = inquiry.parent(node);
    Field field = parent == Graph.ROOT ? null : fieldTo(parent, node);
    boolean isStorage =
        field != null
            && field.role() != Field.Role.STATIC
            && fields.kind(node) == TypeKind.PRIMITIVE_ARRAY
            && BUFFER.matcher(field.owner()).matches();
    return isStorage ? parent : node;
  }

  /** The label of the field that has the node; {@link #NO_LABEL} for an element or a root. */
  public int fieldOf(int node) {
    int parent = inquiry.parent(node);
    Field field = parent == Graph.ROOT ? null : fieldTo(parent, node);
    return field == null || fields.isFolded(parent, isInside(parent), field)
        ? NO_LABEL
        : labelOf(field);
  }

  /** The label of {@link #fieldOf}, or else of the field that has the node's collection. */
  public int nearestFieldOf(int node) {
    int field = fieldOf(node);
    return field != NO_LABEL ? field : holders.second(of(node));
  }

  public String label(int number) {
    return labels.get(number);
  }

  private int stateOf(int node) {
    if (states.get(node) == 0) {
      inquiry.descend(node, isKnown, derive);
    }
    return states.get(node);
  }

  private void derive(int node) {
    int parent = inquiry.parent(node);
    if (parent == Graph.ROOT) {
      int root = labelOf(rootLabel(inquiry.slot(node)));
      states.set(node, holders.row(root, root) << 2 | 1);
      return;
    }
    int holder = states.get(parent) >>> 2;
    boolean inside = (states.get(parent) & 2) != 0;
    boolean isContainer = fields.kind(node).isContainer();
    Field field =
        isContainer || fields.kind(parent) == TypeKind.CLASS ? fieldTo(parent, node) : null;
    if (field != null && field.role() == Field.Role.STATIC) {
      holder = holders.row(labelOf(field), labelOf(field));
    } else if (field != null && isContainer && !fields.isFolded(parent, inside, field)) {
      holder = holders.row(holders.first(holder), labelOf(field));
    }
    boolean staysInside = isContainer && fields.staysInside(parent, inside, field, node);
    states.set(node, holder << 2 | (staysInside ? 2 : 0) | 1);
  }

  private @Nullable Field fieldTo(int parent, int node) {
    return fields.kind(parent).isObjectArray() ? null : fields.at(parent, inquiry.slot(node));
  }

  /** Without the thread, so that the same frame of many threads is one holder. */
  private String rootLabel(int slot) {
    GcRoot root = inquiry.root(slot);
    return switch (root.kind()) {
      case THREAD -> ANY_THREAD;
      case STACK_LOCAL, JNI_LOCAL ->
          root.frame() == null ? ANY_THREAD : "a local variable in " + root.frame();
      case JNI_GLOBAL -> "a JNI global reference";
      case JVM -> "the JVM";
    };
  }

  private int labelOf(Field field) {
    if (fieldLabels.size() > MAX_CACHED_FIELDS) {
      fieldLabels.clear();
    }
    Integer known = fieldLabels.get(field);
    if (known == null) {
      known = labelOf(field.label());
      fieldLabels.put(field, known);
    }
    return known;
  }

  private int labelOf(String text) {
    if (labels.size() == MAX_CACHED_FIELDS) {
      return labelNumbers.getOrDefault(text, NO_LABEL);
    }
    return labelNumbers.computeIfAbsent(
        text,
        added -> {
          labels.add(added);
          return labels.size() - 1;
        });
  }
}
