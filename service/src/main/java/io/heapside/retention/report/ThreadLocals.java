package io.heapside.retention.report;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import io.heapside.retention.Field;
import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Replay;
import io.heapside.retention.TypeKind;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Largest;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums what all threads keep under each ThreadLocal. */
final class ThreadLocals {
  private static final int MAX_ENTRIES = 20_000;

  private ThreadLocals() {}

  /** Entries whose ThreadLocal has been collected count as those of one. */
  static List<Finding> findings(Inquiry inquiry, Holders holders, long leastBytes) {
    DominatorTree tree = inquiry.dominators();
    boolean[] isEntry =
        inquiry
            .types()
            .matching(type -> type.getName().equals(TypeKind.THREAD_LOCAL_MAP + "$Entry"));
    Largest entries = new Largest(MAX_ENTRIES);
    inquiry.forEachNode(
        node -> {
          if (isEntry[inquiry.graph().type(node)]) {
            entries.offer(node, tree.retained(node));
          }
        });
    Replay replay = new Replay(inquiry);
    ValueReader reader = inquiry.reader(true);
    IdentityHashMap<@Nullable Object, List<Integer>> byKey = new IdentityHashMap<>();
    for (int node : entries.items()) {
      Value entry = replay.placeOf(node).value();
      Value key = entry == null ? null : reader.field(entry, "referent");
      if (key != null) {
        byKey.computeIfAbsent(key.object(), added -> new ArrayList<>()).add(node);
      }
    }
    List<Finding> findings = new ArrayList<>();
    byKey.forEach(
        (key, nodes) -> {
          long bytes = nodes.stream().mapToLong(tree::retained).sum();
          if (bytes >= leastBytes) {
            int value = valueOf(inquiry, nodes.get(0));
            findings.add(
                new Finding(
                    Finding.Kind.THREAD_LOCAL,
                    bytes,
                    nodes.size(),
                    value,
                    value,
                    visitor -> nodes.forEach(visitor::accept),
                    key == null ? null : fieldThatHas(key, inquiry, holders, replay)));
          }
        });
    return findings;
  }

  private static int valueOf(Inquiry inquiry, int entry) {
    for (Graph.Edges edges = inquiry.graph().edges(inquiry.pace()).of(entry); edges.next(); ) {
      Field field = inquiry.fields().at(entry, edges.slot());
      if (field != null && field.role() == Field.Role.VALUE) {
        return edges.target();
      }
    }
    return entry;
  }

  /** An entry holds its key weakly, so the graph has no edge that leads there. */
  private static @Nullable String fieldThatHas(
      Object key, Inquiry inquiry, Holders holders, Replay replay) {
    boolean[] fits = inquiry.types().matching(type -> type == key.getClass());
    int[] found = {Graph.ROOT};
    inquiry.forEachNode(
        node -> {
          if (found[0] == Graph.ROOT
              && fits[inquiry.graph().type(node)]
              && replay.placeOf(node).object() == key) {
            found[0] = node;
          }
        });
    return found[0] == Graph.ROOT ? null : holders.label(holders.nearestFieldOf(found[0]));
  }
}
