package io.heapside.retention;

import io.heapside.heap.graph.FieldSlots;
import io.heapside.retention.graph.Graph;
import java.util.Arrays;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says what a holder's slots are, for one request. It needs no live object. */
public final class Fields {
  private static final int MAX_CACHED_SLOTS = 100_000;

  private final Graph graph;
  private final Types types;
  private final FieldSlots slots;

  /** By slot: a type's instance fields at twice its number, and then its static ones. */
  private final @Nullable Field[] @Nullable [] tables;

  private int cachedSlots;

  Fields(Graph graph, Types types, FieldSlots slots) {
    this.graph = graph;
    this.types = types;
    this.slots = slots;
    tables = new Field[2 * types.count()][];
  }

  public TypeKind kind(int node) {
    return types.kind(graph.type(node));
  }

  /** Null for an element, for what the JVM holds, and once the holder's class is unloaded. */
  public @Nullable Field at(int holder, int slot) {
    int described = kind(holder) == TypeKind.CLASS ? types.describedBy(holder) : -1;
    Field found = described < 0 ? null : lookUp(described, true, slot);
    return found != null || (described >= 0 && slots == FieldSlots.JVMTI_INDEX)
        ? found
        : lookUp(graph.type(holder), false, slot);
  }

  /**
   * Whether an edge is a JDK collection's own business, so that a path folds it.
   *
   * @param inside whether the edge to the holder {@link #staysInside}
   */
  public boolean isFolded(int holder, boolean inside, @Nullable Field field) {
    if (field == null) {
      return inside && kind(holder).isObjectArray();
    }
    return (inside || kind(holder) == TypeKind.COLLECTION)
        && field.role() != Field.Role.PLAIN
        && field.role() != Field.Role.STATIC;
  }

  /** Whether the target is still a part of the collection, and not one of its contents. */
  public boolean staysInside(int holder, boolean inside, @Nullable Field field, int target) {
    return isFolded(holder, inside, field)
        && kind(target).isContainer()
        && (field == null
            ? kind(holder) == TypeKind.LINK_ARRAY
            : field.role() == Field.Role.STRUCTURE);
  }

  private @Nullable Field lookUp(int type, boolean statics, int slot) {
    int index = 2 * type + (statics ? 1 : 0);
    @Nullable Field[] table = tables[index];
    if (table == null) {
      table = tableOf(types.classOf(type), statics);
      cachedSlots += table.length;
      if (cachedSlots > MAX_CACHED_SLOTS) {
        Arrays.fill(tables, null);
        cachedSlots = 0;
      }
      tables[index] = table;
    }
    return slot >= 0 && slot < table.length ? table[slot] : null;
  }

  private @Nullable Field[] tableOf(@Nullable Class<?> type, boolean statics) {
    TreeMap<Integer, Field> bySlot = new TreeMap<>();
    for (Class<?> owner = type;
        type != null && owner != null;
        owner = statics ? null : owner.getSuperclass()) {
      slots.forEach(
          type,
          owner,
          (field, slot) -> {
            if (field.isStatic() == statics) {
              bySlot.put(slot, Field.of(field));
            }
          });
    }
    @Nullable Field[] table = new Field[bySlot.isEmpty() ? 0 : bySlot.lastKey() + 1];
    bySlot.forEach((slot, field) -> table[slot] = field);
    return table;
  }
}
