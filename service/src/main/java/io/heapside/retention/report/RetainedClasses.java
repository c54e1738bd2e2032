package io.heapside.retention.report;

import io.heapside.heap.Histogram;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Types;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import io.heapside.retention.graph.TreeWalk;
import java.util.HashMap;
import java.util.Map;

/**
 * The histogram of a graph, and for each row what its instances retain. What only several of them
 * keep alive together is not counted, and nothing is counted twice within a row.
 */
public record RetainedClasses(Histogram histogram, Map<Histogram.Row, Long> retained) {
  public static RetainedClasses of(Inquiry inquiry) {
    Graph graph = inquiry.graph();
    Types types = inquiry.types();
    TreeWalk walk = new TreeWalk(inquiry.dominators(), inquiry.scratch(), inquiry.pace());
    inquiry.pace().begin("classes");
    long[] byType = walk.retainedByGroup(types.count(), graph::type);
    Tallies classes = new Tallies();
    inquiry.forEachNode(node -> classes.add(graph.type(node), 0, node, graph.size(node)));
    Map<Histogram.Row, Long> retained = new HashMap<>();
    for (int row = 1; row < classes.rows(); row++) {
      int type = classes.first(row);
      retained.put(
          new Histogram.Row(
              types.name(type), types.loader(type), classes.count(row), classes.bytes(row)),
          byType[type]);
    }
    return new RetainedClasses(
        new Histogram(
            retained.keySet().stream().sorted(Histogram.MOST_BYTES_FIRST).toList(), inquiry.cost()),
        retained);
  }
}
