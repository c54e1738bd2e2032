package io.heapside.object.model;

import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes readers, and keeps what they learn about classes. Safe for many threads. */
public final class ObjectModel {
  /** Enough to page to the end of a map of ten million entries; a second or two of work. */
  public static final long DEFAULT_READS = 100_000_000;

  private static final int MAX_SHAPES = 2048;

  final SecretNames secrets;
  final Predicate<Object> hidden;

  // Not a ClassValue, which would leave Heapside's objects inside the host's classes.
  private final Map<Class<?>, Shape> shapes = new WeakHashMap<>();
  private final @Nullable Shape[] recent = new Shape[MAX_SHAPES];
  private final Map<String, Object> sentinels = new ConcurrentHashMap<>();

  /**
   * @param hidden the objects that read as null wherever they are met
   */
  public ObjectModel(SecretNames secrets, Predicate<Object> hidden) {
    this.secrets = secrets;
    this.hidden = hidden;
  }

  /** A reader for one request, on one thread. For an admin it masks nothing. */
  public ValueReader reader(boolean admin) {
    return reader(admin, DEFAULT_READS);
  }

  /** A reader that may read the given number of nodes and table slots inside collections. */
  public ValueReader reader(boolean admin, long reads) {
    return new ValueReader(this, new Walk(this, reads), admin);
  }

  /** The name that a loader was given, without calling {@code getName}, which can be overridden. */
  public @Nullable String nameOf(ClassLoader loader) {
    Slot name = shapeOf(loader).jdkSlots.get("name");
    return name != null && name.read(loader) instanceof String text ? text : null;
  }

  Shape shapeOf(Object object) {
    Class<?> type = object.getClass();
    int index = type.hashCode() & (MAX_SHAPES - 1);
    // A racy read is safe: a shape's fields are final, but for the referent, which is checked.
    Shape shape = recent[index];
    return shape != null && shape.refersTo(type) ? shape : lookUp(type, index);
  }

  private synchronized Shape lookUp(Class<?> type, int index) {
    Shape shape = shapes.get(type);
    if (shape == null) {
      shape = new Shape(type, secrets);
      // The class of an object from the CDS archive may get its fields listed only later.
      if (!type.isArray() && !Classes.isLinked(type)) {
        return shape;
      }
      if (shapes.size() >= MAX_SHAPES) {
        shapes.clear();
      }
      shapes.put(type, shape);
    }
    recent[index] = shape;
    return shape;
  }

  /** Empty until the class is initialized, since its fields do not have their values before. */
  Map<String, Slot> staticSlots(Class<?> type) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    if (Classes.isInitialized(type)) {
      for (DeclaredField field : Slot.readableFields(type, type)) {
        if (field.isStatic()) {
          slots.put(field.name(), Slot.of(field, FieldRole.of(field, type, secrets)));
        }
      }
    }
    return slots;
  }

  /** The constant that a JDK collection stores in place of null or of nothing. */
  Object sentinel(Class<?> owner, String name) {
    return sentinels.computeIfAbsent(
        owner.getName(),
        unused -> {
          Slot slot = staticSlots(owner).get(name);
          Object sentinel = slot == null ? null : slot.read(owner);
          if (sentinel == null) {
            throw new Walk.UnknownLayout(name);
          }
          return sentinel;
        });
  }
}
