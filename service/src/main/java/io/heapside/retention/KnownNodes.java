package io.heapside.retention;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The nodes of objects, as the scan named them or a replay suggests. It keeps none alive. */
final class KnownNodes {
  private static final int MAX_GUESSES = 10_000;

  private final Map<Key, Integer> exact = new HashMap<>();
  private final Map<Key, Integer> guesses = new LinkedHashMap<>(16, 0.75f, true);

  void addExact(Object object, int node) {
    exact.put(new Key(object), node);
  }

  /** The object was found in the node's place, where another may have been during the scan. */
  void addGuess(Object object, int node) {
    guesses.put(new Key(object), node);
    if (guesses.size() > MAX_GUESSES) {
      guesses.remove(guesses.keySet().iterator().next());
    }
  }

  /** Zero for an object that the scan found to be garbage. */
  OptionalInt exactNodeOf(Object object) {
    return find(exact, object);
  }

  /** The exact node, or else a guess. */
  OptionalInt likelyNodeOf(Object object) {
    OptionalInt node = exactNodeOf(object);
    return node.isPresent() ? node : find(guesses, object);
  }

  private static OptionalInt find(Map<Key, Integer> nodes, Object object) {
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
