package io.heapside.retention;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.util.LinkedList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns the steps through a JDK collection into one, with the index or key that a summary shows.
 */
final class Folding {
  private static final List<String> KEY_FIELDS = List.of("key", "k", "k0", "referent");

  private final Inquiry inquiry;
  private final ValueReader reader;

  Folding(Inquiry inquiry, ValueReader reader) {
    this.inquiry = inquiry;
    this.reader = reader;
  }

  /**
   * @param field null for an array's element
   * @param raw what is in the slot now, if it has the node's class
   */
  Place step(Place from, int slot, @Nullable Field field, int node, @Nullable Value raw) {
    Place.Inside at = advanced(from, field);
    int outer = at.outer().node();
    if (inquiry.fields().staysInside(from.node(), from.inside() != null, field, node)) {
      // Opened by itself, a map's plain array would show values apart from the keys that mask them.
      boolean pastKeys =
          inquiry.fields().kind(node) == TypeKind.OBJECT_ARRAY && is(at.inner(), TypeKind::isMap);
      Link link = new Link(Link.Kind.PART, outer, field, -1, null, false);
      return new Place(node, raw, at.outer().secret() || pastKeys, link, at);
    }
    Field.Role role = field == null ? elementRole(at, slot) : field.role();
    Object key = role == Field.Role.VALUE && raw != null ? keyOf(from, at, slot) : null;
    Object label =
        role == Field.Role.ITEM && from.object() instanceof Object[] array
            ? reader.labelOf(array, slot, true)
            : key;
    Value collection = at.outer().value();
    Value value =
        raw == null || collection == null ? null : reader.item(collection, label, raw.object());
    boolean isMap = is(at.outer(), TypeKind::isMap);
    Link link =
        switch (role) {
          case VALUE -> new Link(Link.Kind.VALUE, outer, null, -1, shown(key, at, isMap), false);
          case KEY -> Link.of(isMap ? Link.Kind.KEY : Link.Kind.ELEMENT, outer);
          case ITEM -> Link.indexed(Link.Kind.ELEMENT, outer, indexOf(at, slot, field));
          default -> new Link(Link.Kind.FIELD, outer, field, -1, null, false);
        };
    boolean secret = at.outer().secret() || (value != null && value.isSecret());
    return new Place(node, value == null || value.isNull() ? null : value, secret, link, null);
  }

  private Place.Inside advanced(Place from, @Nullable Field field) {
    Place.Inside at = from.inside();
    if (at == null || inquiry.fields().kind(from.node()) == TypeKind.COLLECTION) {
      return new Place.Inside(from.folded(), from, field == null ? "" : field.name(), 0);
    }
    return new Place.Inside(at.outer(), at.inner(), at.entry(), at.links() + 1);
  }

  /** IdentityHashMap and Map.of alternate keys and values; EnumMap has an array for each. */
  private Field.Role elementRole(Place.Inside at, int slot) {
    if (!is(at.inner(), TypeKind::isMap)) {
      return Field.Role.ITEM;
    }
    boolean isValue = at.entry().equals("vals") || (at.entry().equals("table") && slot % 2 == 1);
    return isValue ? Field.Role.VALUE : Field.Role.KEY;
  }

  private @Nullable Object keyOf(Place from, Place.Inside at, int slot) {
    if (!(from.object() instanceof Object[] table)) {
      for (String name : KEY_FIELDS) {
        Object key = fieldOf(from, name);
        if (key != null) {
          return key;
        }
      }
      return null;
    }
    if (at.entry().equals("table")) {
      return table[slot - 1];
    }
    return fieldOf(at.inner(), "keyUniverse") instanceof Object[] keys && slot < keys.length
        ? keys[slot]
        : null;
  }

  /** A view of a map's values shows no keys, so there they have no name. */
  private @Nullable Value shown(@Nullable Object key, Place.Inside at, boolean isMap) {
    Value collection = at.outer().value();
    if (key == null || collection == null) {
      return null;
    }
    return isMap || collection.isSecret() ? reader.item(collection, null, key) : reader.bare(key);
  }

  private long indexOf(Place.Inside at, int slot, @Nullable Field field) {
    if (!is(at.inner(), List.class::isAssignableFrom)) {
      return -1;
    }
    if (field == null) {
      return slot;
    }
    if (!is(at.inner(), LinkedList.class::isAssignableFrom)) {
      return field.name().equals("e1") ? 1 : 0;
    }
    if (at.entry().equals("first")) {
      return at.links() - 1;
    }
    return fieldOf(at.inner(), "size") instanceof Integer size ? size - at.links() : -1;
  }

  private @Nullable Object fieldOf(Place place, String name) {
    Value field = place.value() == null ? null : reader.field(place.value(), name);
    return field == null ? null : field.object();
  }

  private boolean is(Place place, Predicate<Class<?>> test) {
    return inquiry.types().is(inquiry.graph().type(place.node()), test);
  }
}
