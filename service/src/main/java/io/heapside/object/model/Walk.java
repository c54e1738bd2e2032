package io.heapside.object.model;

import org.jspecify.annotations.Nullable;

/**
 * Reads the insides of JDK objects, by field name and without masking. Every read is counted, so a
 * walk ends even in a structure that a data race has tied into a loop.
 */
final class Walk {
  /** This JDK builds a class otherwise than expected, so its plain fields are shown. */
  static final class UnknownLayout extends RuntimeException {
    UnknownLayout(String field) {
      super("unexpected JDK field " + field, null, false, false);
    }
  }

  private static final int MAX_WRAPPERS = 64;
  private static final Object[] NO_ELEMENTS = {};

  private final ObjectModel model;
  private long readsLeft;
  private int wrappers;

  Walk(ObjectModel model, long reads) {
    this.model = model;
    this.readsLeft = reads;
  }

  /** Null for a null holder, which is how a chain of reads passes through a half-built object. */
  @Nullable Object get(@Nullable Object holder, String field) {
    count();
    return peek(holder, field);
  }

  /** An uncounted read, for what takes a fixed number of them. */
  @Nullable Object peek(@Nullable Object holder, String field) {
    if (holder == null) {
      return null;
    }
    Slot slot = model.shapeOf(holder).jdkSlots.get(field);
    if (slot == null) {
      throw new UnknownLayout(field);
    }
    return slot.read(holder);
  }

  boolean has(Object holder, String field) {
    return model.shapeOf(holder).jdkSlots.containsKey(field);
  }

  long number(@Nullable Object holder, String field) {
    return peek(holder, field) instanceof Number number ? number.longValue() : 0;
  }

  boolean flag(Object holder, String field) {
    return peek(holder, field) instanceof Boolean flag && flag;
  }

  @Nullable Object[] array(@Nullable Object holder, String field) {
    return peek(holder, field) instanceof Object[] array ? array : NO_ELEMENTS;
  }

  @Nullable Object element(@Nullable Object[] array, long index) {
    count();
    return array[(int) index];
  }

  Object sentinel(Class<?> owner, String name) {
    return model.sentinel(owner, name);
  }

  /** Null unless the object is an array or a container whose layout is known. */
  @Nullable Items items(@Nullable Object container) {
    Items.Reader reader = container == null ? null : model.shapeOf(container).items;
    if (container == null
        || reader == null
        || wrappers == MAX_WRAPPERS
        || model.hidden.test(container)) {
      return null;
    }
    wrappers++;
    try {
      return reader.read(this, container);
    } catch (UnknownLayout e) {
      return null;
    } finally {
      wrappers--;
    }
  }

  private void count() {
    if (--readsLeft < 0) {
      throw new ReadLimitReached();
    }
  }
}
