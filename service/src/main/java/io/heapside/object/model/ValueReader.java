package io.heapside.object.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads live objects for one caller, on one thread. Every {@link Value} that it returns is masked
 * for that caller already, and Heapside's own objects read as null. A null or masked value has no
 * fields, no scalar and no contents.
 */
public final class ValueReader {
  private final ObjectModel model;
  private final Walk walk;
  private final boolean admin;

  ValueReader(ObjectModel model, Walk walk, boolean admin) {
    this.model = model;
    this.walk = walk;
    this.admin = admin;
  }

  /** An object that was reached under no name, as a scan finds it. */
  public Value bare(@Nullable Object object) {
    return value(object, Exposure.BARE, false);
  }

  /** An object that {@link Value#isNamed()} was true for when it was reached. */
  public Value named(@Nullable Object object) {
    return value(object, Exposure.NAMED, false);
  }

  /** The declared and inherited instance fields. A shadowed one is called {@code name@Owner}. */
  public List<String> fieldNames(Value value) {
    Object object = value.object();
    return object == null
        ? List.of()
        : Collections.unmodifiableList(model.shapeOf(object).fieldNames);
  }

  /** The fields that still say something beside the scalar, the contents or the held value. */
  public List<String> extraFieldNames(Value value) {
    Object object = value.object();
    return object == null
        ? List.of()
        : Collections.unmodifiableList(model.shapeOf(object).extraFieldNames);
  }

  /** Null if there is no such field. */
  public @Nullable Value field(Value value, String name) {
    Object object = value.object();
    if (object == null) {
      return null;
    }
    Shape shape = model.shapeOf(object);
    Slot slot = shape.slots.get(name);
    if (slot == null) {
      return null;
    }
    Object key =
        shape.pairKey != null && !shape.pairValues.isEmpty() && shape.pairValues.contains(slot)
            ? shape.pairKey.read(object)
            : null;
    return under(key, slot.read(object), value.exposure.through(slot.role()), slot.isPrimitive());
  }

  /** The static fields that the class declares. Empty until it is initialized. */
  public Map<String, Value> statics(Class<?> type) {
    Map<String, Value> values = new LinkedHashMap<>();
    if (!model.hidden.test(type)) {
      model
          .staticSlots(type)
          .forEach(
              (name, slot) ->
                  values.put(
                      name,
                      value(
                          slot.read(type),
                          Exposure.BARE.through(slot.role()),
                          slot.isPrimitive())));
    }
    return values;
  }

  /**
   * The one value that the object stands for: a Boolean, Character, boxed number, BigInteger,
   * BigDecimal or CharSequence, whose methods are safe to call. Enums give their name, classes
   * their type name, and dates, ids and paths their usual text. Null for any other object.
   */
  public @Nullable Object scalar(Value value) {
    return scalarOf(value.object());
  }

  /** What an Optional, an AtomicReference, or a weak or soft reference holds; else null. */
  public @Nullable Value held(Value value) {
    Object object = value.object();
    Slot held = object == null ? null : model.shapeOf(object).held;
    return object == null || held == null
        ? null
        : value(held.read(object), value.exposure.through(held.role()), false);
  }

  /**
   * The elements or entries of an array, a JDK collection or map, or a subclass of one; else null.
   *
   * @throws ReadLimitReached if counting them takes more reads than are left
   */
  public @Nullable Contents contents(Value value) {
    Object object = value.object();
    Items items = walk.items(object);
    if (object == null || items == null) {
      return null;
    }
    Exposure exposure = value.exposure.through(model.shapeOf(object).itemRole);
    boolean ofPrimitives = object.getClass().isArray() && !(object instanceof Object[]);
    return new Contents(this, items, exposure, ofPrimitives);
  }

  /** An object that is known to be in a collection or an array, as its contents would give it. */
  public Value item(Value container, @Nullable Object key, @Nullable Object object) {
    Object holder = container.object();
    return holder == null
        ? container
        : under(key, object, container.exposure.through(model.shapeOf(holder).itemRole), false);
  }

  /**
   * The name that an element goes by, in an array or in the list that it backs: see {@link #item}.
   */
  public @Nullable Object labelOf(Object[] array, int index, boolean backsList) {
    return index < 0 || index >= array.length ? null : Sequences.labelOf(array, index, !backsList);
  }

  /** What an admin's reader has returned, as this reader's caller may see it. */
  public Value asSeen(Value value) {
    return value.isMasked() ? value : value(value.object(), value.exposure, value.isPrimitive());
  }

  /** A value that goes by the name in {@code key}, if that is text. */
  Value under(@Nullable Object key, @Nullable Object object, Exposure exposure, boolean primitive) {
    if (key == null) {
      return value(object, exposure, primitive);
    }
    if (model.hidden.test(key)) {
      return Value.NULL;
    }
    boolean secret = scalarOf(key) instanceof CharSequence name && model.secrets.matches(name);
    return value(object, secret ? Exposure.SECRET : exposure, primitive);
  }

  Value value(@Nullable Object object, Exposure exposure, boolean primitive) {
    if (object == null || model.hidden.test(object)) {
      return Value.NULL;
    }
    boolean masked =
        masksText(exposure) && (exposure == Exposure.SECRET || model.shapeOf(object).isText);
    return masked ? Value.MASKED : new Value(object, exposure, primitive, false);
  }

  boolean masksText(Exposure exposure) {
    return !admin && exposure != Exposure.NAMED;
  }

  private @Nullable Object scalarOf(@Nullable Object object) {
    if (object == null || object instanceof String) {
      return object;
    }
    Scalars.Reader reader = model.shapeOf(object).scalar;
    try {
      return reader == null ? null : reader.read(walk, object);
    } catch (Walk.UnknownLayout e) {
      return null;
    }
  }
}
