package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Place;
import io.heapside.retention.Replay;
import io.heapside.retention.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Who holds an object, strongly or softly.
 *
 * @param count of all references from objects, whatever the page
 * @param roots the GC roots that hold it directly
 */
public record Referrers(long count, List<Referrer> referrers, List<Root> roots) {
  private static final int MAX_ROOTS = 100;

  /** The holder, which for a collection's contents is the collection, and how it holds. */
  public record Referrer(@JsonUnwrapped Node holder, @JsonUnwrapped Via via) {}

  public static Referrers of(Inquiry inquiry, int offset, int limit) {
    Search search = new Search(inquiry, offset, limit);
    inquiry.pace().begin("referrers");
    inquiry.forEachNode(search::examine);
    List<Root> roots = new ArrayList<>();
    inquiry
        .graph()
        .forEachRoot(
            inquiry.pace(),
            (target, slot) -> {
              if (target == search.node && roots.size() < MAX_ROOTS) {
                roots.add(Root.of(inquiry.root(slot)));
              }
            });
    return new Referrers(search.count, search.found, roots.stream().distinct().toList());
  }

  private static final class Search {
    final int node;
    final List<Referrer> found = new ArrayList<>();
    long count;

    private final Object subject;
    private final Graph.Edges edges;
    private final Replay replay;
    private final Presenter presenter;
    private final int offset;
    private final int limit;

    Search(Inquiry inquiry, int offset, int limit) {
      node = inquiry.subjectNode();
      subject = Objects.requireNonNull(inquiry.subject());
      edges = inquiry.graph().edges(inquiry.pace());
      replay = new Replay(inquiry);
      presenter = new Presenter(inquiry);
      this.offset = offset;
      this.limit = limit;
    }

    void examine(int holder) {
      for (edges.of(holder); edges.next(); ) {
        if (edges.target() == node && count++ >= offset && count - offset <= limit) {
          add(replay.placeOf(holder), edges.slot());
        }
      }
    }

    private void add(Place holder, int slot) {
      Place held = replay.step(holder, slot, node);
      if (presenter.wouldBetray(held, subject)) {
        return;
      }
      Place shown = held.link().holder() == holder.node() ? holder : holder.folded();
      boolean isStillHeld = held.object() == subject;
      Via via = presenter.via(isStillHeld ? held.link() : held.link().withoutKey());
      found.add(new Referrer(presenter.node(shown), via));
    }
  }
}
