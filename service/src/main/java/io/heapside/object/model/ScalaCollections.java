package io.heapside.object.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The collections of Scala 2.13, which Scala 3 shares. Each reader first reads a field that only
 * that layout has, so another version's class of the same name shows its plain fields.
 */
public final class ScalaCollections {
  private static final String PACKAGE = "scala.collection.";

  /** scalac puts the owner's name before a private field that another class reads. */
  private static final Pattern OWNER = Pattern.compile("^scala\\$.*\\$\\$");

  /** A trie takes 5 bits of a hash or an index at each level. */
  private static final int MAX_LEVELS = 8;

  private static final Map<String, Items.Reader> READERS = new HashMap<>();

  static {
    add(ScalaCollections::list, "immutable.$colon$colon", "immutable.Nil$");
    add(ScalaCollections::vector, "immutable.Vector");
    add(Sequences.allOf("unsafeArray"), "immutable.ArraySeq$ofRef");
    add(Sequences.allOf("array"), "mutable.ArraySeq$ofRef");
    add(Sequences.prefixOf("array", "size0"), "mutable.ArrayBuffer");
    add(Containers.inside("first"), "mutable.ListBuffer");
    add(ScalaCollections::ring, "mutable.ArrayDeque");
    add(small(true, 0), "immutable.Map$EmptyMap$");
    add(small(false, 0), "immutable.Set$EmptySet$");
    for (int size = 1; size <= 4; size++) {
      add(small(true, size), "immutable.Map$Map" + size);
      add(small(false, size), "immutable.Set$Set" + size);
    }
    add(trie(true), "immutable.HashMap");
    add(trie(false), "immutable.HashSet");
    add(table(true), "mutable.HashMap");
    add(table(false), "mutable.HashSet");
    add(linked(true), "mutable.LinkedHashMap");
    add(linked(false), "mutable.LinkedHashSet");
    for (String kind :
        List.of("JMap", "JConcurrentMap", "JList", "JSet", "JCollection", "Map", "Seq", "Set")) {
      add(Containers.inside("underlying"), "convert.JavaCollectionWrappers$" + kind + "Wrapper");
    }
    add(Containers.inside("underlying"), "convert.JavaCollectionWrappers$MutableBufferWrapper");
  }

  private ScalaCollections() {}

  /** Whether it is a collection, a part of one, an option or a pair: a class that only holds. */
  public static boolean contains(Class<?> type) {
    String name = type.getName();
    return name.startsWith(PACKAGE)
        || name.equals("scala.Some")
        || name.equals("scala.None$")
        || name.equals("scala.Tuple2");
  }

  static boolean isMapPart(Class<?> type) {
    return type.getName().startsWith(PACKAGE) && type.getName().contains("Map");
  }

  static String sourceName(String field) {
    return OWNER.matcher(field).replaceFirst("");
  }

  static Items.@Nullable Reader readerFor(String className) {
    return READERS.get(className);
  }

  private static void add(Items.Reader reader, String... names) {
    for (String name : names) {
      READERS.put(PACKAGE + name, reader);
    }
  }

  private static Items list(Walk walk, Object list) {
    return Items.counted(
        false,
        visitor -> {
          Object cell = list;
          while (cell != null
              && walk.has(cell, "head")
              && visitor.visit(null, walk.get(cell, "head"))) {
            cell = walk.get(cell, "next");
          }
        });
  }

  private static Items ring(Walk walk, Object deque) {
    @Nullable Object[] ring = walk.array(deque, "array");
    long start = walk.number(deque, "start");
    long size = Math.floorMod(walk.number(deque, "end") - start, Math.max(1, ring.length));
    return Items.indexed(size, i -> walk.element(ring, Math.floorMod(start + i, ring.length)));
  }

  /** Its slices are prefix1 to prefix5, one data array, and suffix5 to suffix1, each that deep. */
  private static Items vector(Walk walk, Object vector) {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Slice(@Nullable Object[] array, int levels) {}
    List<Slice> slices = new ArrayList<>(List.of(new Slice(walk.array(vector, "prefix1"), 1)));
    for (String part : List.of("prefix", "data", "suffix")) {
      for (int i = 1; i <= 6; i++) {
        int levels = part.equals("suffix") ? 7 - i : i;
        String field = part + levels;
        if (!field.equals("prefix1") && walk.has(vector, field)) {
          slices.add(new Slice(walk.array(vector, field), levels));
        }
      }
    }
    long length =
        walk.has(vector, "length0") ? walk.number(vector, "length0") : slices.get(0).array.length;
    return Items.linked(
        false,
        length,
        visitor -> {
          int i = 0;
          while (i < slices.size()
              && leaves(walk, slices.get(i).array, slices.get(i).levels, visitor)) {
            i++;
          }
        });
  }

  private static boolean leaves(
      Walk walk, @Nullable Object[] array, int levels, Items.Visitor visitor) {
    for (int i = 0; i < array.length; i++) {
      Object item = walk.element(array, i);
      boolean goOn =
          levels == 1
              ? visitor.visit(null, item)
              : item instanceof Object[] inner && leaves(walk, inner, levels - 1, visitor);
      if (!goOn) {
        return false;
      }
    }
    return true;
  }

  private static Items.Reader small(boolean isMap, int size) {
    return (walk, small) ->
        Items.counted(
            isMap,
            visitor -> {
              int i = 1;
              while (i <= size
                  && visit(
                      walk, isMap, small, (isMap ? "key" : "elem") + i, "value" + i, visitor)) {
                i++;
              }
            });
  }

  private static Items.Reader table(boolean isMap) {
    return (walk, map) -> {
      long size = walk.number(map, "contentSize");
      @Nullable Object[] table = walk.array(map, "table");
      return Items.linked(
          isMap,
          size,
          visitor -> {
            for (int i = 0; i < table.length; i++) {
              for (Object at = walk.element(table, i); at != null; at = walk.get(at, "_next")) {
                if (!visit(walk, isMap, at, "_key", "_value", visitor)) {
                  return;
                }
              }
            }
          });
    };
  }

  private static Items.Reader linked(boolean isMap) {
    return (walk, map) ->
        Items.counted(
            isMap,
            visitor -> {
              Object at = walk.peek(map, "firstEntry");
              while (at != null && visit(walk, isMap, at, "key", "value", visitor)) {
                at = walk.get(at, "later");
              }
            });
  }

  /** A set's element is in the field that has a map's key. */
  private static boolean visit(
      Walk walk, boolean isMap, Object node, String key, String value, Items.Visitor visitor) {
    return isMap
        ? visitor.visit(walk.get(node, key), walk.get(node, value))
        : visitor.visit(null, walk.get(node, key));
  }

  private static Items.Reader trie(boolean isMap) {
    return (walk, map) -> {
      Object root = walk.peek(map, "rootNode");
      return Items.linked(
          isMap, walk.number(root, "size"), visitor -> node(walk, isMap, root, 0, visitor));
    };
  }

  /** A node's array has its own entries at the front, and its child nodes from the back. */
  private static boolean node(
      Walk walk, boolean isMap, @Nullable Object node, int level, Items.Visitor visitor) {
    if (node == null || level == MAX_LEVELS) {
      return true;
    }
    if (!walk.has(node, "dataMap")) {
      return collisions(walk, isMap, node, visitor);
    }
    @Nullable Object[] content = walk.array(node, "content");
    int width = isMap ? 2 : 1;
    int entries = Math.min(content.length / width, bits(walk, node, "dataMap"));
    for (int i = 0; i < entries * width; i += width) {
      if (!visitor.visit(
          isMap ? walk.element(content, i) : null, walk.element(content, i + width - 1))) {
        return false;
      }
    }
    for (int i = content.length - 1; i >= entries * width; i--) {
      if (!node(walk, isMap, walk.element(content, i), level + 1, visitor)) {
        return false;
      }
    }
    return true;
  }

  private static int bits(Walk walk, Object node, String field) {
    return Integer.bitCount((int) walk.number(node, field));
  }

  /** Keys of one hash are in a vector; a map's as pairs. */
  private static boolean collisions(Walk walk, boolean isMap, Object node, Items.Visitor visitor) {
    Items items = walk.items(walk.peek(node, "content"));
    boolean[] goOn = {true};
    if (items != null) {
      items
          .scan()
          .run(
              0,
              (none, item) -> {
                goOn[0] =
                    isMap
                        ? visitor.visit(walk.get(item, "_1"), walk.get(item, "_2"))
                        : visitor.visit(null, item);
                return goOn[0];
              });
    }
    return goOn[0];
  }
}
