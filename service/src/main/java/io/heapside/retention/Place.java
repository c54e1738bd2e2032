package io.heapside.retention;

import io.heapside.object.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * A node, as a replay of its path has found it in the live heap.
 *
 * @param value read unmasked; null if no object of the node's class is there now
 * @param secret whether the way to it has a name under which a read token sees nothing
 * @param inside present if the node is a part of a collection
 */
public record Place(
    int node, @Nullable Value value, boolean secret, Link link, @Nullable Inside inside) {

  /**
   * How far a path has come within a collection.
   *
   * @param outer the collection that the path entered
   * @param inner the one that does the work, such as a HashSet's map
   * @param entry the field by which the path left {@code inner}
   * @param links how many of its links the path has passed since
   */
  public record Inside(Place outer, Place inner, String entry, long links) {}

  public @Nullable Object object() {
    return value == null ? null : value.object();
  }

  /** What a path shows as the holder of this node's contents. */
  public Place folded() {
    return inside == null ? this : inside.outer();
  }
}
