package io.heapside.object.call;

import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredMethod;
import io.heapside.jni.Members;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds a class's methods by name, and remembers them without keeping the class alive. */
final class MethodIndex {
  private static final int MAX_CLASSES = 256;
  private static final int ACC_BRIDGE = 0x40;

  // Not a ClassValue, which would leave Heapside's objects inside the host's classes.
  private final Map<Class<?>, Map<String, List<Overload>>> known =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * The declared and inherited overloads, whatever their access, without those that are overridden.
   *
   * @throws Problem 404 if there is none
   */
  List<Overload> overloads(Class<?> type, String name) {
    if (known.size() > MAX_CLASSES) {
      known.clear();
    }
    Map<String, List<Overload>> byName =
        known.computeIfAbsent(type, t -> new ConcurrentHashMap<>());
    List<Overload> overloads = byName.get(name);
    if (overloads == null) {
      overloads = find(type, name);
      byName.put(name, overloads);
    }
    return overloads;
  }

  private static List<Overload> find(Class<?> type, String name) {
    HostClasses.link(type);
    Set<String> signatures = new HashSet<>();
    List<DeclaredMethod> named = members(type).filter(m -> m.name().equals(name)).toList();
    List<Overload> found =
        named.stream()
            .filter(method -> !isBridge(method) && !isNarrowed(method, named))
            .map(Overload::new)
            .filter(overload -> signatures.add(overload.signature))
            .toList();
    if (found.isEmpty()) {
      List<String> names =
          members(type).map(DeclaredMethod::name).filter(n -> !n.startsWith("<")).toList();
      throw new Problem(
          Problem.Kind.NOT_FOUND,
          "%s has no method %s.%s GET /classes/{name} lists a class's methods."
              .formatted(type.getTypeName(), name, NearestNames.hint(name, names)));
    }
    return found;
  }

  private static Stream<DeclaredMethod> members(Class<?> type) {
    return HostClasses.hierarchy(type).stream()
        .flatMap(owner -> Classes.declaredMethods(owner).stream())
        .filter(method -> method.owner() == type || isInherited(method));
  }

  private static boolean isBridge(DeclaredMethod method) {
    return (method.modifiers() & ACC_BRIDGE) != 0;
  }

  /**
   * Whether an override has narrower parameters, as compareTo(Duration) has for compareTo(T). A
   * bridge beside the override shows it. Other bridges only make a package-private class's method
   * public.
   */
  private static boolean isNarrowed(DeclaredMethod method, List<DeclaredMethod> named) {
    boolean mayBeOverridden =
        Modifier.isAbstract(method.modifiers()) || Modifier.isPublic(method.owner().getModifiers());
    return mayBeOverridden
        && named.stream()
            .filter(other -> isBridge(other) && other.descriptor().equals(method.descriptor()))
            .filter(bridge -> method.owner().isAssignableFrom(bridge.owner()))
            .anyMatch(
                bridge -> named.stream().anyMatch(m -> m.owner() == bridge.owner() && !isBridge(m)))
        && Members.methodSignature(Members.idOf(method)) != null;
  }

  private static boolean isInherited(DeclaredMethod method) {
    return method.owner().isInterface()
        ? (method.modifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0
        : !method.name().equals(Overload.CONSTRUCTOR);
  }
}
