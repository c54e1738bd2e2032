package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** Takes the host's classes through linking and initialization, without core reflection. */
final class HostClasses {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private HostClasses() {}

  /** The class, its superclasses from the nearest, and then all their interfaces. */
  static Set<Class<?>> hierarchy(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      all.add(c);
    }
    Set<Class<?>> distinct = new LinkedHashSet<>(all);
    for (int i = 0; i < all.size(); i++) {
      for (Class<?> implemented : all.get(i).getInterfaces()) {
        if (distinct.add(implemented)) {
          all.add(implemented);
        }
      }
    }
    return distinct;
  }

  /**
   * Has the JVM verify the class, after which JVMTI lists its members. No API does only that, but
   * HotSpot does it before it looks for a member on behalf of a method handle.
   */
  static void link(Class<?> type) {
    if (type.isArray() || Classes.isLinked(type)) {
      return;
    }
    Class<?> lookups = MethodHandles.Lookup.class;
    Object trusted = UNSAFE.getReference(lookups, UNSAFE.objectFieldOffset(lookups, "IMPL_LOOKUP"));
    try {
      ((MethodHandles.Lookup) trusted).findStaticGetter(type, "no such field", int.class);
    } catch (ReflectiveOperationException e) {
      if (!Classes.isLinked(type)) {
        throw new Problem(
            Problem.Kind.CONFLICT,
            "The JVM cannot link %s, so no code can use it: %s"
                .formatted(type.getTypeName(), e.getCause()));
      }
    }
  }

  /** Runs the static initializer unless it has run, or waits for the thread that is running it. */
  static void initialize(Class<?> type) {
    if (UNSAFE.shouldBeInitialized(type)) {
      UNSAFE.ensureClassInitialized(type);
    }
  }
}
