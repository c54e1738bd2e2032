package io.heapside.object.filter;

import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import io.heapside.object.ClassLookup;
import io.heapside.object.model.ScalaCollections;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds chains of field names against what the loaded classes declare, with no object at hand. */
final class DeclaredNames {
  /** With more candidates, as for a field of type Object, the objects themselves will tell. */
  private static final int MAX_CLASSES = 500;

  /** In these, a name after a dot can be something other than a declared field. */
  private static final List<Class<?>> OPEN =
      List.of(
          Map.class,
          Collection.class,
          Optional.class,
          AtomicReference.class,
          Reference.class,
          Thread.class,
          Class.class);

  private final List<Class<?>> loaded = ClassLookup.visible().toList();
  private final Map<Class<?>, List<DeclaredField>> fields = new HashMap<>();

  /** The first name in the chain that no candidate has, as a 400; null if there is none. */
  @Nullable Problem check(List<Translation.Step> path, List<Class<?>> types, boolean subclasses) {
    List<Class<?>> declared = types;
    for (int i = 0; i < path.size() && !declared.isEmpty(); i++) {
      List<Class<?>> candidates = i > 0 || subclasses ? withSubclasses(declared) : declared;
      if (candidates.size() > MAX_CLASSES) {
        return null;
      }
      Translation.Step step = path.get(i);
      Set<String> names = new LinkedHashSet<>();
      Set<String> descriptors = new HashSet<>();
      for (DeclaredField field : candidates.stream().flatMap(this::fieldsOf).toList()) {
        names.add(field.name());
        if (field.name().equals(step.name())) {
          descriptors.add(field.descriptor());
        }
      }
      if (step.name().contains("@") || candidates.stream().anyMatch(DeclaredNames::isOpen)) {
        return null;
      }
      if (descriptors.isEmpty()) {
        // A class has no instances until it is linked, and no list of fields either.
        return candidates.stream().anyMatch(Classes::isLinked) && !names.isEmpty()
            ? Doubt.unknownField(step.name(), declared.get(0).getTypeName(), names)
            : null;
      }
      step.doubt().clear();
      declared = loaded.stream().filter(t -> descriptors.contains(t.descriptorString())).toList();
    }
    return null;
  }

  private List<Class<?>> withSubclasses(List<Class<?>> types) {
    return loaded.stream()
        .filter(type -> types.stream().anyMatch(parent -> parent.isAssignableFrom(type)))
        .toList();
  }

  private Stream<DeclaredField> fieldsOf(Class<?> type) {
    List<DeclaredField> all = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      all.addAll(
          0, owner.isArray() ? List.of() : fields.computeIfAbsent(owner, Classes::declaredFields));
    }
    return all.stream().filter(field -> !field.isStatic());
  }

  private static boolean isOpen(Class<?> type) {
    return type.isArray()
        || ScalaCollections.contains(type)
        || OPEN.stream().anyMatch(open -> open.isAssignableFrom(type));
  }
}
