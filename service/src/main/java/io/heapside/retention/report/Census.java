package io.heapside.retention.report;

import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import java.util.HashMap;
import java.util.Map;

/**
 * The live objects by class name, and by class name and holder. Classes of one name count as one,
 * so that a redeployment shows as growth.
 */
final class Census {
  /** Its first is a class number. */
  final Tallies classes = new Tallies();

  /** Its first is a class number, and its second a holder. */
  final Tallies holdings = new Tallies();

  private final Inquiry inquiry;
  private final Holders holders;

  Census(Inquiry inquiry) {
    this.inquiry = inquiry;
    holders = new Holders(inquiry);
    Map<String, Integer> firstTypes = new HashMap<>();
    int[] numbers = new int[inquiry.types().count()];
    for (int type = 0; type < numbers.length; type++) {
      firstTypes.putIfAbsent(inquiry.types().name(type), type);
      numbers[type] = firstTypes.getOrDefault(inquiry.types().name(type), type);
    }
    Graph graph = inquiry.graph();
    inquiry.pace().begin("holders");
    holders.forEachNode(
        node -> {
          int number = numbers[graph.type(node)];
          classes.add(number, 0, node, graph.size(node));
          holdings.add(number, holders.of(node), node, graph.size(node));
        });
  }

  String className(int classRow) {
    return inquiry.types().name(classes.first(classRow));
  }

  String holder(int holdingRow) {
    return holders.text(holdings.second(holdingRow));
  }

  /** The same in every census. */
  String holdingName(int holdingRow) {
    return inquiry.types().name(holdings.first(holdingRow)) + " " + holder(holdingRow);
  }
}
