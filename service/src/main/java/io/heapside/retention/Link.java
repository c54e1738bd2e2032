package io.heapside.retention;

import io.heapside.object.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * How one object holds the next, with a collection's internals folded away.
 *
 * @param holder the node that holds it: for a collection's contents, the collection
 * @param index -1 where there is none
 * @param key a map's key, read unmasked
 */
public record Link(
    Kind kind, int holder, @Nullable Field field, long index, @Nullable Value key, boolean soft) {

  public enum Kind {
    /** The object is a root. The index is its slot. */
    ROOT,
    STATIC,
    FIELD,
    ELEMENT,
    KEY,
    VALUE,
    /** The object is a part of the holder, which is a collection. */
    PART,
    /** The object is the holder's class. */
    CLASS,
    /** The JVM holds the object for a class, a loader or a parked virtual thread. */
    JVM
  }

  public Link withoutKey() {
    return new Link(kind, holder, field, index, null, soft);
  }

  static Link of(Kind kind, int holder) {
    return new Link(kind, holder, null, -1, null, false);
  }

  static Link indexed(Kind kind, int holder, long index) {
    return new Link(kind, holder, null, index, null, false);
  }
}
