package io.heapside.object.model;

import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Arrays, lists, queues and the sets that have no map inside. The owner may be changing them, so
 * each array is read once and every index is checked against it.
 */
final class Sequences {
  private static final Class<?> IMMUTABLE_COLLECTIONS = List.of().getClass().getNestHost();

  private Sequences() {}

  static Items array(Walk walk, Object array) {
    if (!(array instanceof Object[] elements)) {
      return Items.indexed(Array.getLength(array), i -> Array.get(array, (int) i));
    }
    return labelled(walk, elements, elements.length, true);
  }

  private static Items labelled(Walk walk, @Nullable Object[] elements, long size, boolean isBare) {
    long length = Math.max(0, Math.min(size, elements.length));
    Items.Scan scan =
        (from, visitor) -> {
          long i = from;
          while (i < length
              && visitor.visit(labelOf(elements, (int) i, isBare), walk.element(elements, i))) {
            i++;
          }
        };
    return new Items(false, length, scan, null);
  }

  /**
   * A command line has options before values, and some maps keep keys and values side by side.
   *
   * @param isBare false if the array is known to back a list
   */
  static @Nullable Object labelOf(@Nullable Object[] elements, int index, boolean isBare) {
    Object before = index == 0 ? null : elements[index - 1];
    boolean isPair = isBare && elements.getClass() == Object[].class && index % 2 == 1;
    return isPair || (before instanceof String option && option.startsWith("-")) ? before : null;
  }

  static Items.Reader allOf(String arrayField) {
    return (walk, list) -> {
      @Nullable Object[] elements = walk.array(list, arrayField);
      return labelled(walk, elements, elements.length, false);
    };
  }

  static Items.Reader prefixOf(String arrayField, String sizeField) {
    return (walk, list) -> {
      long size = walk.number(list, sizeField);
      @Nullable Object[] elements = walk.array(list, arrayField);
      return labelled(walk, elements, size, false);
    };
  }

  static Items.Reader windowOn(String field) {
    return (walk, subList) -> {
      Items whole = walk.items(walk.peek(subList, field));
      return whole == null
          ? null
          : whole.window(walk.number(subList, "offset"), walk.number(subList, "size"));
    };
  }

  static Items arrayDeque(Walk walk, Object deque) {
    @Nullable Object[] ring = walk.array(deque, "elements");
    long head = walk.number(deque, "head");
    long size =
        ring.length == 0 ? 0 : Math.floorMod(walk.number(deque, "tail") - head, ring.length);
    return ring(walk, ring, head, size);
  }

  static Items arrayBlockingQueue(Walk walk, Object queue) {
    return ring(
        walk,
        walk.array(queue, "items"),
        walk.number(queue, "takeIndex"),
        walk.number(queue, "count"));
  }

  /** Queues hold no nulls: an empty slot is an element that has just been taken. */
  private static Items ring(Walk walk, @Nullable Object[] ring, long head, long size) {
    Items slots =
        Items.indexed(
            Math.min(size, ring.length), i -> walk.element(ring, (head + i) % ring.length));
    Items.Scan scan =
        (from, visitor) ->
            slots.scan().run(from, (key, item) -> item == null || visitor.visit(null, item));
    return new Items(false, slots.length(), scan, null);
  }

  static Items linkedList(Walk walk, Object list) {
    return Items.linked(
        false,
        walk.number(list, "size"),
        visitor -> {
          Object node = walk.get(list, "first");
          while (node != null && visitor.visit(null, walk.get(node, "item"))) {
            node = walk.get(node, "next");
          }
        });
  }

  static Items linkedBlockingQueue(Walk walk, Object queue) {
    return Items.linked(
        false,
        walk.number(walk.peek(queue, "count"), "value"),
        visitor -> queueNodes(walk, () -> walk.get(queue, "head"), visitor));
  }

  static Items linkedBlockingDeque(Walk walk, Object deque) {
    return Items.linked(
        false,
        walk.number(deque, "count"),
        visitor -> queueNodes(walk, () -> walk.get(deque, "first"), visitor));
  }

  static Items lockFreeQueue(Walk walk, Object queue) {
    return Items.counted(false, visitor -> queueNodes(walk, () -> firstNode(walk, queue), visitor));
  }

  /** A deque's head may lag behind nodes that were added in front of it. */
  private static @Nullable Object firstNode(Walk walk, Object queue) {
    Object node = walk.get(queue, "head");
    while (node != null && walk.has(node, "prev")) {
      Object previous = walk.get(node, "prev");
      if (previous == null) {
        break;
      }
      node = previous == node ? walk.get(queue, "head") : previous;
    }
    return node;
  }

  /** A node that links to itself has left the queue, and the rest is found from the head. */
  private static void queueNodes(
      Walk walk, Supplier<@Nullable Object> head, Items.Visitor visitor) {
    Object node = head.get();
    while (node != null) {
      Object item = walk.get(node, "item");
      // In a transfer queue, a taken item links to its node, and a consumer's node holds no data.
      boolean present =
          item != null && item != node && (!walk.has(node, "isData") || walk.flag(node, "isData"));
      if (present && !visitor.visit(null, item)) {
        return;
      }
      Object next = walk.get(node, "next");
      node = next == node ? head.get() : next;
    }
  }

  static Items oneOrTwo(Walk walk, Object collection) {
    Object absent = walk.sentinel(IMMUTABLE_COLLECTIONS, "EMPTY");
    return Items.indexed(
        walk.peek(collection, "e1") == absent ? 1 : 2,
        i -> walk.get(collection, i == 0 ? "e0" : "e1"));
  }

  static Items immutableSet(Walk walk, Object set) {
    @Nullable Object[] table = walk.array(set, "elements");
    Items slots = Items.indexed(table.length, i -> walk.element(table, i));
    return Items.linked(
        false,
        walk.number(set, "size"),
        visitor -> slots.scan().run(0, (key, item) -> item == null || visitor.visit(null, item)));
  }

  static Items enumSet(Walk walk, Object set) {
    @Nullable Object[] universe = walk.array(set, "universe");
    long[] bits =
        walk.peek(set, "elements") instanceof long[] words
            ? words
            : new long[] {walk.number(set, "elements")};
    return Items.counted(
        false,
        visitor -> {
          for (int i = 0; i < universe.length && i / Long.SIZE < bits.length; i++) {
            Object constant = walk.element(universe, i);
            if ((bits[i / Long.SIZE] >>> i & 1) != 0 && !visitor.visit(null, constant)) {
              return;
            }
          }
        });
  }
}
