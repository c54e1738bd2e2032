package io.heapside.object.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings what lies along some chains of fields into the processor's cache, for many objects at
 * once. Their cache misses then overlap, where a reader would wait for one after another. It
 * returns nothing that it reads. For one thread.
 */
public final class FieldLookahead {
  /** How many objects are worth looking at together. */
  public static final int OBJECTS = 64;

  private final ObjectModel model;
  private final List<List<String>> chains;

  /** Keeps the compiler from dropping the reads. */
  int checksum;

  public FieldLookahead(ObjectModel model, List<List<String>> chains) {
    this.model = model;
    this.chains = chains;
  }

  /** Looks at the next {@link #OBJECTS} of the list. */
  public void run(List<Object> objects, int from) {
    // New each time, and so young: G1 needs a memory fence for each store into an old array.
    @Nullable Object[] first =
        objects.subList(from, Math.min(objects.size(), from + OBJECTS)).toArray();
    readHeaders(first);
    for (List<String> chain : chains) {
      @Nullable Object[] reached = first.clone();
      for (String name : chain) {
        follow(reached, name);
        readHeaders(reached);
      }
      readTexts(reached);
    }
  }

  private void follow(@Nullable Object[] holders, String name) {
    Class<?> type = null;
    Slot slot = null;
    for (int i = 0; i < holders.length; i++) {
      Object holder = holders[i];
      if (holder != null) {
        if (holder.getClass() != type) {
          type = holder.getClass();
          slot = model.hidden.test(holder) ? null : model.shapeOf(holder).slots.get(name);
        }
        holders[i] = slot == null || slot.isPrimitive() ? null : slot.read(holder);
      }
    }
  }

  private void readHeaders(@Nullable Object[] objects) {
    int sum = 0;
    for (Object object : objects) {
      sum += object instanceof byte[] ? 1 : 0;
    }
    checksum += sum;
  }

  private void readTexts(@Nullable Object[] objects) {
    int sum = 0;
    for (Object object : objects) {
      sum += object instanceof String text ? text.length() : 0;
    }
    checksum += sum;
  }
}
