package io.heapside.retention;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The nodes of the objects that callers have seen last. It keeps none of them alive. */
final class KnownNodes {
  static final int CAPACITY = 20_000;

  private final Map<Key, Integer> nodes = new LinkedHashMap<>(16, 0.75f, true);

  /** What the scan itself said of an object is never replaced. */
  void add(Object object, int node) {
    nodes.putIfAbsent(new Key(object), node);
    if (nodes.size() > CAPACITY) {
      nodes.remove(nodes.keySet().iterator().next());
    }
  }

  /** Zero for an object that the scan found to be garbage. */
  OptionalInt nodeOf(Object object) {
    Integer node = nodes.get(new Key(object));
    return node == null ? OptionalInt.empty() : OptionalInt.of(node);
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object object) {
      super(object);
      hash = System.identityHashCode(object);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object object = get();
      return this == other || (object != null && other instanceof Key key && key.refersTo(object));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
