package io.heapside.retention;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import io.heapside.retention.graph.Graph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows shortest paths through the live heap. A field is read by name, and only from an object of
 * exactly the class that the scan saw. It holds what it finds, so it must not outlive its request.
 */
public final class Replay {
  private static final int MAX_CACHED = 10_000;

  /** On a long path only some places are kept, so that the next one need not start at the root. */
  private static final int CACHED_DEPTH = 32;

  private static final int CHECKPOINT_DISTANCE = 4096;

  private final Inquiry inquiry;
  private final Graph graph;
  private final Types types;
  private final Fields fields;
  private final ValueReader reader;
  private final Folding folding;
  private final Map<Integer, Place> cache = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable Place last;
  private int depth;

  public Replay(Inquiry inquiry) {
    this.inquiry = inquiry;
    graph = inquiry.graph();
    types = inquiry.types();
    fields = inquiry.fields();
    reader = inquiry.reader(true);
    folding = new Folding(inquiry, reader);
  }

  public Place placeOf(int node) {
    last = null;
    depth = 0;
    inquiry.descend(
        node,
        known -> (last = cache.get(known)) != null,
        next -> {
          Place place = advance(next);
          if (depth++ < CACHED_DEPTH || depth % CHECKPOINT_DISTANCE == 0 || next == node) {
            cache.put(next, place);
          }
          if (cache.size() > MAX_CACHED) {
            cache.remove(cache.keySet().iterator().next());
          }
        });
    return Objects.requireNonNull(last);
  }

  /** Visits every place on the node's path, the root first. */
  public void follow(int node, Consumer<Place> visitor) {
    last = null;
    inquiry.descend(node, known -> false, next -> visitor.accept(advance(next)));
  }

  private Place advance(int node) {
    int slot = inquiry.slot(node);
    last = last == null ? rootAt(slot, node) : step(last, slot, node);
    return last;
  }

  private Place rootAt(int slot, int node) {
    Value value = checked(reader.bare(inquiry.root(slot).object().get()), node);
    return plain(node, value, false, Link.indexed(Link.Kind.ROOT, Graph.ROOT, slot));
  }

  /** Along any of the holder's edges, whether or not that is the target's shortest path. */
  public Place step(Place from, int slot, int node) {
    int holder = from.node();
    boolean inside = from.inside() != null;
    Field field = fields.at(holder, slot);
    boolean isElement = fields.kind(holder).isObjectArray() && slot >= 0 && slot != Graph.OPAQUE;
    Value value = checked(read(from, slot, field, node), node);
    if ((field != null || isElement) && fields.isFolded(holder, inside, field)) {
      Place place = folding.step(from, slot, field, node, value);
      return place.inside() == null
          ? plain(node, place.value(), place.secret(), place.link())
          : place;
    }
    Link link;
    if (field != null) {
      Link.Kind kind = field.role() == Field.Role.STATIC ? Link.Kind.STATIC : Link.Kind.FIELD;
      link = new Link(kind, holder, field, -1, null, graph.isSoft(holder, slot));
    } else if (isElement) {
      link = Link.indexed(Link.Kind.ELEMENT, holder, slot);
    } else {
      link = Link.of(slot == Graph.CLASS ? Link.Kind.CLASS : Link.Kind.JVM, holder);
    }
    return plain(node, value, from.secret(), link);
  }

  /** A Class object is at hand whatever has become of its path, and its statics go by own names. */
  private Place plain(int node, @Nullable Value value, boolean secret, Link link) {
    int described = fields.kind(node) == TypeKind.CLASS ? types.describedBy(node) : -1;
    return described >= 0
        ? new Place(node, checked(reader.bare(types.classOf(described)), node), false, link, null)
        : new Place(node, value, secret || (value != null && value.isSecret()), link, null);
  }

  private @Nullable Value read(Place from, int slot, @Nullable Field field, int node) {
    Value holder = from.value();
    if (holder == null) {
      return null;
    }
    if (holder.object() instanceof Object[] array) {
      return slot >= 0 && slot < array.length
          ? reader.item(holder, reader.labelOf(array, slot, from.inside() != null), array[slot])
          : null;
    }
    if (holder.object() instanceof Class<?> type) {
      if (field == null) {
        return onlyFieldLike(holder, node);
      } else if (field.role() == Field.Role.STATIC) {
        return reader.statics(type).get(field.name());
      }
    }
    if (field == null) {
      return null;
    }
    Value shadowed = reader.field(holder, field.shadowedName());
    return shadowed != null ? shadowed : reader.field(holder, field.name());
  }

  /** JVMTI does not say which of a Class object's own fields an edge is. */
  private @Nullable Value onlyFieldLike(Value holder, int node) {
    List<Value> fitting =
        reader.fieldNames(holder).stream()
            .map(name -> checked(reader.field(holder, name), node))
            .filter(Objects::nonNull)
            .toList();
    boolean isSure = fitting.size() == 1 && !(fitting.get(0).object() instanceof String);
    return isSure && !fields.kind(node).isObjectArray() ? fitting.get(0) : null;
  }

  private @Nullable Value checked(@Nullable Value value, int node) {
    Object object = value == null || value.isPrimitive() ? null : value.object();
    return object != null && object.getClass() == types.classOf(graph.type(node)) ? value : null;
  }
}
