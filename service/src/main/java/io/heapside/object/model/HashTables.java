package io.heapside.object.model;

import java.util.IdentityHashMap;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The maps whose entries come in the order of a hash table. */
final class HashTables {
  // The hashes that mark a ConcurrentHashMap's special nodes.
  private static final int MOVED = -1;
  private static final int TREE_BIN = -2;
  private static final int RESERVED = -3;

  private HashTables() {}

  static Items hashMap(Walk walk, Object map) {
    @Nullable Object[] table = walk.array(map, "table");
    return Items.linked(
            true,
            walk.number(map, "size"),
            visitor -> {
              int i = 0;
              while (i < table.length
                  && chain(walk, walk.element(table, i), "key", "value", visitor)) {
                i++;
              }
            })
        .withBucket(hashMapBucket(walk, map));
  }

  static Items.Scan hashMapBucket(Walk walk, Object map) {
    return (hash, visitor) -> {
      @Nullable Object[] table = walk.array(map, "table");
      if (table.length > 0) {
        chain(walk, walk.element(table, indexOf(hash, table)), "key", "value", visitor);
      }
    };
  }

  static Items hashtable(Walk walk, Object map) {
    @Nullable Object[] table = walk.array(map, "table");
    return Items.linked(
        true, walk.number(map, "count"), visitor -> chainsFromEnd(walk, table, "key", visitor));
  }

  /** Its size field counts entries whose keys are collected, so the live ones are counted. */
  static Items weakHashMap(Walk walk, Object map) {
    @Nullable Object[] table = walk.array(map, "table");
    Object nullKey = walk.sentinel(WeakHashMap.class, "NULL_KEY");
    return Items.counted(
        true, visitor -> chainsFromEnd(walk, table, "referent", presentKeys(nullKey, visitor)));
  }

  static Items concurrentHashMap(Walk walk, Object map) {
    long size = walk.number(map, "baseCount");
    for (Object cell : walk.array(map, "counterCells")) {
      size += walk.number(cell, "value");
    }
    @Nullable Object[] table = walk.array(map, "table");
    return Items.linked(
            true,
            size,
            visitor -> {
              int i = 0;
              while (i < table.length && bin(walk, table, i, visitor)) {
                i++;
              }
            })
        .withBucket(
            (hash, visitor) -> {
              if (table.length > 0) {
                bin(walk, table, indexOf(hash, table), visitor);
              }
            });
  }

  /** During a resize, a moved bin has become two bins of a table twice as long. */
  private static boolean bin(
      Walk walk, @Nullable Object[] table, int index, Items.Visitor visitor) {
    Object head = walk.element(table, index);
    return switch ((int) walk.number(head, "hash")) {
      case MOVED -> {
        @Nullable Object[] next = walk.array(head, "nextTable");
        yield next.length != 2 * table.length
            || (bin(walk, next, index, visitor) && bin(walk, next, index + table.length, visitor));
      }
      case TREE_BIN -> chain(walk, walk.get(head, "first"), "key", "val", visitor);
      case RESERVED -> true;
      default -> chain(walk, head, "key", "val", visitor);
    };
  }

  static Items identityHashMap(Walk walk, Object map) {
    return sideBySide(walk, map, walk.sentinel(IdentityHashMap.class, "NULL_KEY"));
  }

  static Items immutableMap(Walk walk, Object map) {
    return sideBySide(walk, map, null);
  }

  private static Items sideBySide(Walk walk, Object map, @Nullable Object nullKey) {
    @Nullable Object[] table = walk.array(map, "table");
    return Items.linked(
        true,
        walk.number(map, "size"),
        visitor -> {
          Items.Visitor present = presentKeys(nullKey, visitor);
          int i = 0;
          while (i + 1 < table.length
              && present.visit(walk.element(table, i), walk.element(table, i + 1))) {
            i += 2;
          }
        });
  }

  private static Items.Visitor presentKeys(@Nullable Object nullKey, Items.Visitor visitor) {
    return (key, value) -> key == null || visitor.visit(key == nullKey ? null : key, value);
  }

  private static int indexOf(long hashCode, @Nullable Object[] table) {
    int hash = (int) hashCode;
    return (hash ^ (hash >>> 16)) & (table.length - 1);
  }

  /** In the order of Hashtable's and WeakHashMap's iterators. */
  private static void chainsFromEnd(
      Walk walk, @Nullable Object[] table, String keyField, Items.Visitor visitor) {
    int i = table.length - 1;
    while (i >= 0 && chain(walk, walk.element(table, i), keyField, "value", visitor)) {
      i--;
    }
  }

  private static boolean chain(
      Walk walk, @Nullable Object head, String keyField, String valueField, Items.Visitor visitor) {
    for (Object node = head; node != null; node = walk.get(node, "next")) {
      if (!visitor.visit(walk.get(node, keyField), walk.get(node, valueField))) {
        return false;
      }
    }
    return true;
  }
}
