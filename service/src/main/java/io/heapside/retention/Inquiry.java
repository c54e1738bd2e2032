package io.heapside.retention;

import io.heapside.base.Problem;
import io.heapside.heap.Graphs;
import io.heapside.heap.ScanCost;
import io.heapside.heap.graph.GcRoot;
import io.heapside.object.Inspector;
import io.heapside.object.model.ValueReader;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Pace;
import io.heapside.retention.graph.Scratch;
import io.heapside.retention.graph.Words;
import io.heapside.retention.graph.Workspace;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One request's use of an analysis. */
public final class Inquiry implements AutoCloseable {
  private final Analysis analysis;
  private final Need need;
  private final Inspector inspector;
  private final boolean admin;
  private final Graphs.Work work;
  private final Pace pace;
  private final Scratch scratch;
  private final Fields fields;
  private final Graph.Edges slotSearch;
  private @Nullable Words trail;

  Inquiry(Analysis analysis, Need need, Inspector inspector, boolean admin, Graphs.Work work) {
    this.analysis = analysis;
    this.need = need;
    this.inspector = inspector;
    this.admin = admin;
    this.work = work;
    pace = new Pace(work::progressed);
    scratch = new Scratch(analysis.workspace);
    fields = new Fields(analysis.graph, analysis.types, analysis.fieldSlots);
    slotSearch = analysis.graph.edges(pace);
  }

  public Graph graph() {
    return analysis.graph;
  }

  public Types types() {
    return analysis.types;
  }

  public Fields fields() {
    return fields;
  }

  public Pace pace() {
    return pace;
  }

  /** What it gives out is released with the inquiry. */
  public Workspace scratch() {
    return scratch;
  }

  /** Of the scan, and of this inquiry so far. */
  public ScanCost cost() {
    return work.after(analysis.cost);
  }

  public boolean isAdmin() {
    return admin;
  }

  /** An unmasked reader still tells how each value would be masked. */
  public ValueReader reader(boolean unmasked) {
    return inspector.model().reader(unmasked || admin);
  }

  public DominatorTree dominators() {
    return analysis.dominators(pace);
  }

  /** The node before this one on its shortest path. */
  public int parent(int node) {
    return analysis.paths().parent(node, pace);
  }

  int parentSoFar(int node) {
    return analysis.paths().parentSoFar(node);
  }

  /** The slot in which {@link #parent} holds the node. */
  public int slot(int node) {
    return analysis.paths().slot(node, slotSearch, pace);
  }

  /** For a slot of {@link Graph#ROOT}. */
  public GcRoot root(int slot) {
    return analysis.roots.get(Math.max(slot, 0));
  }

  public String className(int node) {
    return types().name(graph().type(node));
  }

  /** Every object, in no useful order. */
  public void forEachNode(IntConsumer visitor) {
    for (int node = 1, nodes = graph().nodes(); node < nodes; node++) {
      pace.tick();
      visitor.accept(node);
    }
  }

  /**
   * Visits a node's shortest path downward, from below its last known node or else from its root.
   * The visitor must not descend too.
   */
  public void descend(int node, IntPredicate isKnown, IntConsumer visitor) {
    if (trail == null) {
      trail = scratch.growable(graph().nodes());
    }
    int length = 0;
    for (int at = node; at != Graph.ROOT && !isKnown.test(at); at = parent(at)) {
      pace.tick();
      trail.put(length++, at);
    }
    while (length > 0) {
      pace.tick();
      visitor.accept(trail.get(--length));
    }
  }

  /** Issues an id, under no name. Later questions about it can reuse this analysis. */
  public String idOf(Object object, int node) {
    analysis.known.addGuess(object, node);
    return idOf(object);
  }

  public String idOf(Object object) {
    return inspector.handles().idOf(object);
  }

  /** The node that the scan itself named for the object, or else {@link Graph#ROOT}. */
  public int exactNodeOf(Object object) {
    return analysis.known.exactNodeOf(object).orElse(Graph.ROOT);
  }

  boolean isSubjectByPosition() {
    Object subject = need.subject();
    return subject != null && analysis.known.exactNodeOf(subject).isEmpty();
  }

  /** Names a node for as long as this analysis lasts, whatever becomes of its object. */
  public String keyOf(int node) {
    return analysis.serial + "-" + node;
  }

  /** The request's object, if it has one. */
  public @Nullable Object subject() {
    return need.subject();
  }

  /** The node that the request is about: {@link Graph#ROOT} for the whole heap. */
  public int subjectNode() {
    String key = need.nodeKey();
    if (key != null) {
      long node = Long.parseLong(key.substring(key.indexOf('-') + 1));
      if (node >= graph().nodes()) {
        throw new Problem(
            Problem.Kind.NOT_FOUND, "The analysis has no such node. Take one from a reply.");
      }
      return (int) node;
    }
    Object subject = need.subject();
    int node = subject == null ? Graph.ROOT : analysis.known.likelyNodeOf(subject).orElseThrow();
    if (subject != null && node == Graph.ROOT) {
      throw new Problem(
          Problem.Kind.GONE,
          "The application no longer holds the object, strongly or softly. It is garbage that the"
              + " next collection frees, unless it is pinned.");
    }
    return node;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
