package io.heapside.retention.report;

import io.heapside.heap.ScanCost;
import io.heapside.heap.scan.Selection;
import io.heapside.query.WeighedInstances;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Replay;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Largest;
import io.heapside.retention.graph.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A selection's instances, each with the size of its node. Use it only within its inquiry. */
public final class RetainedInstances implements WeighedInstances {
  private final Inquiry inquiry;
  private final Roster roster;
  private final DominatorTree tree;
  private final boolean[] selected;
  private final long wanted;
  private final boolean smallestFirst;
  private final Words nodesPassed;
  private long passed;
  private long missing;
  private long count;
  private long bytes;

  /** If only some are wanted, they are those that retain the most, or else the least. */
  public RetainedInstances(
      Inquiry inquiry, Roster roster, Selection selection, boolean smallestFirst) {
    this.inquiry = inquiry;
    this.roster = roster;
    this.smallestFirst = smallestFirst;
    tree = inquiry.dominators();
    selected = inquiry.types().matching(selection);
    wanted = selection.wanted();
    Graph graph = inquiry.graph();
    inquiry.pace().begin("instances");
    forEachNode(
        node -> {
          count++;
          bytes += graph.size(node);
        });
    nodesPassed = inquiry.scratch().zeroed(Math.min(count, wanted) + 1);
  }

  private void forEachNode(IntConsumer visitor) {
    inquiry.forEachNode(
        node -> {
          if (selected[inquiry.graph().type(node)]) {
            visitor.accept(node);
          }
        });
  }

  private IntFunction<@Nullable Object> objectsByNode() {
    List<Object> objects = roster.objects();
    if (objects == null) {
      Replay replay = new Replay(inquiry);
      return node -> replay.placeOf(node).object();
    }
    Map<Integer, Object> byNode = new HashMap<>();
    objects.forEach(object -> byNode.put(inquiry.exactNodeOf(object), object));
    return node -> byNode.get(node);
  }

  @Override
  public boolean isByPosition() {
    return roster.objects() == null;
  }

  @Override
  public long forEach(Consumer<Object> visitor) {
    IntFunction<@Nullable Object> objects = objectsByNode();
    IntConsumer fetch =
        node -> {
          Object object = objects.apply(node);
          if (object == null) {
            missing++;
          } else {
            nodesPassed.set(passed++, node);
            visitor.accept(object);
          }
        };
    if (count <= wanted) {
      forEachNode(fetch);
    } else {
      Largest first = new Largest((int) wanted);
      forEachNode(node -> first.offer(node, (smallestFirst ? -1 : 1) * tree.retained(node)));
      Arrays.stream(first.items()).forEach(fetch);
    }
    return missing;
  }

  @Override
  public long retainedAt(long position) {
    return tree.retained(nodesPassed.get(position));
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public ScanCost cost() {
    return inquiry.cost().plus(roster.pause(), roster.duration());
  }

  @Override
  public void close() {}
}
