package io.heapside.retention;

import io.heapside.heap.Histogram;
import io.heapside.heap.graph.FieldSlots;
import io.heapside.heap.scan.Selection;
import io.heapside.object.LoaderLabels;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.GraphFile;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The classes behind a graph's type numbers. It holds them weakly. */
public final class Types {
  private record Entry(String name, String loader, TypeKind kind, WeakReference<Class<?>> type) {}

  private static final Entry UNNAMED =
      new Entry(Histogram.UNNAMED, "unknown", TypeKind.PLAIN, new WeakReference<>(null));

  private final Entry[] entries;

  /** A Class object's node in the upper half and its type in the lower, ascending. */
  private final long[] byClassNode;

  Types(List<@Nullable Class<?>> classes, GraphFile file, LoaderLabels loaders) {
    entries = new Entry[classes.size()];
    for (int i = 0; i < entries.length; i++) {
      Class<?> type = classes.get(i);
      entries[i] =
          type == null || file.classNode(i) == 0
              ? UNNAMED
              : new Entry(
                  type.getTypeName(),
                  loaders.of(type),
                  TypeKind.of(type),
                  new WeakReference<>(type));
    }
    byClassNode =
        IntStream.range(0, entries.length)
            .filter(type -> classOf(type) != null)
            .mapToLong(type -> (long) file.classNode(type) << 32 | type)
            .sorted()
            .toArray();
  }

  public int count() {
    return entries.length;
  }

  public String name(int type) {
    return entries[type].name();
  }

  /** Without the package. */
  public static String shortened(String className) {
    return className.substring(className.lastIndexOf('.') + 1);
  }

  public String loader(int type) {
    return entries[type].loader();
  }

  public TypeKind kind(int type) {
    return entries[type].kind();
  }

  /** Null once it is unloaded. */
  public @Nullable Class<?> classOf(int type) {
    return entries[type].type().get();
  }

  /** Whether the type is still loaded, and passes the test. */
  public boolean is(int type, Predicate<Class<?>> test) {
    Class<?> loaded = classOf(type);
    return loaded != null && test.test(loaded);
  }

  /** By type number. */
  public boolean[] matching(Predicate<Class<?>> test) {
    boolean[] matches = new boolean[count()];
    for (int type = 0; type < matches.length; type++) {
      matches[type] = is(type, test);
    }
    return matches;
  }

  /** With any namesakes that were loaded between the selection's look-up and the scan. */
  public boolean[] matching(Selection selection) {
    Class<?>[] loaded =
        IntStream.range(0, count())
            .mapToObj(this::classOf)
            .filter(Objects::nonNull)
            .toArray(Class<?>[]::new);
    return matching(selection.among(loaded)::matches);
  }

  /** The type whose Class object the node is, or -1. */
  public int describedBy(int node) {
    int found = Arrays.binarySearch(byClassNode, (long) node << 32);
    int at = found < 0 ? -found - 1 : found;
    return at < byClassNode.length && byClassNode[at] >> 32 == node ? (int) byClassNode[at] : -1;
  }

  /** The JVM's three built-in loaders never die. A hidden class can, whatever its loader. */
  public boolean isPermanent(int type) {
    return List.of("bootstrap", "platform", "app").contains(loader(type))
        && !name(type).contains("/");
  }

  int softSlot(int type, FieldSlots slots) {
    int[] found = {Graph.NO_SLOT};
    Class<?> loaded = classOf(type);
    if (loaded != null && SoftReference.class.isAssignableFrom(loaded)) {
      slots.forEach(
          loaded,
          Reference.class,
          (field, slot) -> found[0] = field.name().equals("referent") ? slot : found[0]);
    }
    return found[0];
  }
}
