package io.heapside.retention.report;

import io.heapside.base.Problem;
import io.heapside.retention.Field;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Link;
import io.heapside.retention.Place;
import io.heapside.retention.Replay;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replays one path, of any length, and keeps its two ends. */
final class Trace {
  private static final int KEPT_AT_EACH_END = 100;

  private static final class Run {
    Place place;
    long repeats;

    Run(Place place) {
      this.place = place;
    }
  }

  private final Inquiry inquiry;
  private final Presenter presenter;
  private final List<Run> head = new ArrayList<>();
  private final Deque<Run> tail = new ArrayDeque<>();
  private @Nullable Run last;
  private long omitted;
  private boolean soft;
  private boolean opaque;

  Trace(Inquiry inquiry, int node) {
    this.inquiry = inquiry;
    presenter = new Presenter(inquiry);
    new Replay(inquiry)
        .follow(
            node,
            place -> {
              if (place.inside() == null || place.node() == node) {
                add(place);
              }
            });
  }

  private void add(Place place) {
    Link link = place.link();
    soft |= link.soft();
    opaque |=
        place.value() == null && (link.kind() == Link.Kind.JVM || link.kind() == Link.Kind.ROOT);
    if (last != null && repeats(last.place, place)) {
      last.place = place;
      last.repeats++;
      return;
    }
    last = new Run(place);
    (head.size() < KEPT_AT_EACH_END ? head : tail).add(last);
    if (tail.size() > KEPT_AT_EACH_END) {
      omitted += tail.removeFirst().repeats + 1;
    }
  }

  private boolean repeats(Place before, Place next) {
    return next.link().kind() == Link.Kind.FIELD
        && before.link().kind() == Link.Kind.FIELD
        && !next.link().soft()
        && Objects.equals(next.link().field(), before.link().field())
        && inquiry.graph().type(next.node()) == inquiry.graph().type(before.node());
  }

  /**
   * @param subject the object that the path should end at, if it is known
   */
  Path toPath(@Nullable Object subject) {
    Place end = Objects.requireNonNull(last).place;
    if (subject != null && presenter.wouldBetray(end, subject)) {
      throw new Problem(
          Problem.Kind.FORBIDDEN, "The path to this value is masked. Use the admin token.");
    }
    List<Run> runs = new ArrayList<>(head);
    runs.addAll(tail);
    Root root = Root.of(inquiry.root((int) runs.get(0).place.link().index()));
    Field first = runs.size() > 1 ? runs.get(1).place.link().field() : null;
    int from = 0;
    if (first != null && first.role() == Field.Role.STATIC && root.kind().equals("jvm")) {
      root = Root.of(first);
      from = 1;
    }
    boolean changed = subject != null && end.object() != subject && !opaque;
    boolean doubted = false;
    List<Path.Step> steps = new ArrayList<>();
    for (int i = from; i < runs.size(); i++) {
      Place place = runs.get(i).place;
      Link link = place.link();
      // A collection's slots are what changes: what is in one now may have nothing to do with it.
      doubted |= changed && isSlot(link);
      Link shown = doubted ? link.withoutKey() : link;
      Node node;
      if (subject != null && i == runs.size() - 1) {
        node = presenter.node(place.node(), subject);
      } else {
        node = doubted ? presenter.node(place.node(), null) : presenter.node(place);
      }
      long before = i == KEPT_AT_EACH_END ? omitted : 0;
      steps.add(new Path.Step(presenter.via(shown), node, runs.get(i).repeats, before));
    }
    return new Path(root, steps, soft, changed);
  }

  private static boolean isSlot(Link link) {
    return link.kind() == Link.Kind.VALUE
        || link.kind() == Link.Kind.KEY
        || link.kind() == Link.Kind.ELEMENT;
  }
}
