package io.heapside.object.model;

import java.util.EnumMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The maps that keep their entries in an order of their own. */
final class OrderedMaps {
  private OrderedMaps() {}

  static Items linkedHashMap(Walk walk, Object map) {
    return Items.linked(
            true,
            walk.number(map, "size"),
            visitor -> {
              Object node = walk.get(map, "head");
              while (node != null && visit(walk, node, visitor)) {
                node = walk.get(node, "after");
              }
            })
        .withBucket(HashTables.hashMapBucket(walk, map));
  }

  static Items treeMap(Walk walk, Object map) {
    return Items.linked(
        true,
        walk.number(map, "size"),
        visitor -> {
          Object node = leftmost(walk, walk.get(map, "root"));
          while (node != null && visit(walk, node, visitor)) {
            node = successor(walk, node);
          }
        });
  }

  private static @Nullable Object leftmost(Walk walk, @Nullable Object root) {
    Object leftmost = null;
    for (Object node = root; node != null; node = walk.get(node, "left")) {
      leftmost = node;
    }
    return leftmost;
  }

  private static @Nullable Object successor(Walk walk, Object node) {
    Object right = walk.get(node, "right");
    if (right != null) {
      return leftmost(walk, right);
    }
    Object child = node;
    Object parent = walk.get(child, "parent");
    while (parent != null && walk.get(parent, "right") == child) {
      child = parent;
      parent = walk.get(child, "parent");
    }
    return parent;
  }

  /** The header node and deletion markers have no key, and a deleted entry has no value. */
  static Items skipListMap(Walk walk, Object map) {
    return Items.linked(
        true,
        walk.peek(map, "adder") instanceof LongAdder size ? size.sum() : 0,
        visitor -> {
          Object header = walk.get(walk.get(map, "head"), "node");
          for (Object node = header; node != null; node = walk.get(node, "next")) {
            Object key = walk.get(node, "key");
            Object value = walk.get(node, "val");
            if (key != null && value != null && !visitor.visit(key, value)) {
              return;
            }
          }
        });
  }

  static Items enumMap(Walk walk, Object map) {
    @Nullable Object[] keys = walk.array(map, "keyUniverse");
    @Nullable Object[] values = walk.array(map, "vals");
    Object nullValue = walk.sentinel(EnumMap.class, "NULL");
    return Items.linked(
        true,
        walk.number(map, "size"),
        visitor -> {
          for (int i = 0; i < Math.min(keys.length, values.length); i++) {
            Object value = walk.element(values, i);
            if (value != null && !visitor.visit(keys[i], value == nullValue ? null : value)) {
              return;
            }
          }
        });
  }

  static Items.Reader single(String keyField, String valueField) {
    return (walk, map) ->
        Items.linked(
            true, 1, visitor -> visitor.visit(walk.get(map, keyField), walk.get(map, valueField)));
  }

  private static boolean visit(Walk walk, Object node, Items.Visitor visitor) {
    return visitor.visit(walk.get(node, "key"), walk.get(node, "value"));
  }
}
