package io.heapside.object.model;

import io.heapside.jni.DeclaredField;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is worked out once for a class. It holds the class weakly. */
final class Shape extends WeakReference<Class<?>> {
  /** Classes that hold one value, and the field that has it. */
  private static final Map<String, String> HOLDERS =
      Map.of(
          "java.util.Optional", "value",
          "java.util.concurrent.atomic.AtomicReference", "value",
          "scala.Some", "value",
          "scala.None$", "value",
          "java.lang.ref.WeakReference", "referent",
          "java.lang.ref.SoftReference", "referent");

  private static final List<String> PAIR_KEYS =
      List.of("key", "k", "k0", "_key", "_1", "name", "referent");
  private static final Set<String> PAIR_VALUES =
      Set.of("value", "values", "val", "v", "v0", "_value", "_2");

  private static final Slot NOTHING = new Slot(FieldRole.NAMELESS, false, none -> null);

  /** By the name in a summary, which for a shadowed field is {@code name@Owner}. */
  final Map<String, Slot> slots = new HashMap<>();

  /** The JDK's and Scala's, by declared name, whatever an application's subclass shadows. */
  final Map<String, Slot> jdkSlots = new HashMap<>();

  /** Every declared field, a superclass's first. */
  final List<String> fieldNames = new ArrayList<>();

  /** Those that the scalar, the items or the held value do not stand for. */
  final List<String> extraFieldNames = new ArrayList<>();

  /** Fields whose value goes by the name in {@link #pairKey}, as in a map's node or a header. */
  final List<Slot> pairValues = new ArrayList<>();

  final @Nullable Slot pairKey;
  final @Nullable Slot held;
  final Scalars.@Nullable Reader scalar;
  final Items.@Nullable Reader items;
  final boolean isText;
  final boolean isThread;

  /** What the class's name tells about its elements. */
  final FieldRole itemRole;

  Shape(Class<?> type, SecretNames secrets) {
    super(type);
    Class<?> known = knownAncestor(type);
    String knownName = known == null ? "" : known.getName();
    scalar = Scalars.readerFor(type);
    items = type.isArray() ? Sequences::array : Containers.readerFor(knownName);
    isText = Scalars.isText(type);
    isThread = known == Thread.class;
    boolean tells =
        !type.isArray()
            && !JdkClasses.contains(type)
            && !ScalaCollections.contains(type)
            && !secrets.matches(shortName(type));
    itemRole = tells ? FieldRole.NAME : FieldRole.NAMELESS;

    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      boolean explained =
          (known != null && owner.isAssignableFrom(known))
              || (ScalaCollections.contains(owner) && items != null)
              || (JdkClasses.contains(owner) && scalar != null && known != Enum.class)
              || (JdkClasses.contains(owner)
                  && items != null
                  && owner.getName().startsWith("java.util."));
      addFields(owner, type, explained, secrets);
    }
    if (isThread) {
      addThreadFacts();
    }
    held =
        knownName.equals("scala.None$")
            ? NOTHING
            : jdkSlots.get(HOLDERS.getOrDefault(knownName, ""));
    pairKey =
        PAIR_KEYS.stream().filter(slots::containsKey).findFirst().map(slots::get).orElse(null);
  }

  /** Unlike {@code getSimpleName}, this loads no enclosing class. */
  static String shortName(Class<?> type) {
    String name = type.getName();
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  private static @Nullable Class<?> knownAncestor(Class<?> type) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      if (c == Thread.class
          || c == Enum.class
          || HOLDERS.containsKey(c.getName())
          || Containers.readerFor(c.getName()) != null) {
        return c;
      }
    }
    return null;
  }

  private void addFields(Class<?> owner, Class<?> type, boolean explained, SecretNames secrets) {
    List<String> names = new ArrayList<>();
    List<String> extras = new ArrayList<>();
    for (DeclaredField field : Slot.readableFields(owner, type)) {
      if (field.isStatic()) {
        continue;
      }
      Slot slot = Slot.of(field, FieldRole.of(field, type, secrets));
      // A virtual thread's internal state is a number, which must not pass for Thread.State.
      boolean yields = isThread && JdkClasses.contains(owner) && field.name().equals("state");
      String name = add(yields ? "state@" + shortName(owner) : field.name(), owner, slot);
      names.add(name);
      if (!explained || isAlwaysShown(field)) {
        extras.add(name);
      }
      if (JdkClasses.contains(owner)) {
        jdkSlots.putIfAbsent(field.name(), slot);
      } else if (ScalaCollections.contains(owner)) {
        jdkSlots.putIfAbsent(ScalaCollections.sourceName(field.name()), slot);
      }
      if (PAIR_VALUES.contains(field.name())) {
        pairValues.add(slot);
      }
    }
    fieldNames.addAll(0, names);
    extraFieldNames.addAll(0, extras);
  }

  private static boolean isAlwaysShown(DeclaredField field) {
    return field.owner() == Thread.class
        ? ThreadFacts.SHOWN_FIELDS.contains(field.name())
        : field.name().equals("defaults");
  }

  private void addThreadFacts() {
    ThreadFacts.computed(jdkSlots)
        .forEach(
            (name, slot) ->
                extraFieldNames.add(isDeclaredByJdk(name) ? name : add(name, Thread.class, slot)));
  }

  private boolean isDeclaredByJdk(String name) {
    Slot slot = slots.get(name);
    return slot != null && slot.equals(jdkSlots.get(name));
  }

  private String add(String declared, Class<?> owner, Slot slot) {
    String name = declared;
    while (slots.putIfAbsent(name, slot) != null) {
      name += "@" + shortName(owner);
    }
    return name;
  }
}
