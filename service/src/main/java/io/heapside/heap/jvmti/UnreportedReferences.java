package io.heapside.heap.jvmti;

import io.heapside.jni.Classes;
import io.heapside.jni.HeapIteration;
import io.heapside.object.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * References that a collector follows and FollowReferences does not: from a loader to its hidden
 * and array classes, from a Class object's own fields (ClassValue, reflection, annotations), and
 * from a call site to the one instance of a lambda that captures nothing.
 */
final class UnreportedReferences {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** What one gate opens can reach further classes, whose references the next gate then opens. */
  private static final int GATES = 4;

  private final List<Object> known = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> tags = new IdentityHashMap<>();
  private final List<@Nullable Object> targets = new ArrayList<>();
  private final LongStream.Builder owners = LongStream.builder();

  UnreportedReferences(Class<?>[] classes, HeapIteration statelessLambdas) {
    targets.add(null);
    owners.add(0);
    long[] classFields =
        Classes.declaredFields(Class.class).stream()
            .filter(field -> field.isReference() && !field.isStatic())
            .mapToLong(field -> UNSAFE.objectFieldOffset(Class.class, field.name()))
            .toArray();
    for (Class<?> type : classes) {
      tagOf(type);
      ClassLoader loader = type.getClassLoader();
      if (loader != null && livesWithItsLoader(type)) {
        add(loader, type);
      }
      if (!Visibility.isOwn(type)) {
        Arrays.stream(classFields).forEach(field -> add(type, UNSAFE.getReference(type, field)));
      }
    }
    for (int i = statelessLambdas.size() - 1; i >= 0; i--) {
      Object lambda = statelessLambdas.get(i);
      if (lambda != null) {
        add(lambda.getClass(), lambda);
      }
    }
  }

  /**
   * A lambda's class does. Other hidden classes are unloaded by themselves, unless asked not to be.
   */
  private static boolean livesWithItsLoader(Class<?> type) {
    return type.isArray()
        ? livesWithItsLoader(type.getComponentType())
        : !type.isHidden() || isLambda(type);
  }

  private static boolean isLambda(Class<?> type) {
    return type.isHidden() && type.getName().contains("$$Lambda");
  }

  static boolean isStatelessLambda(Class<?> type) {
    return isLambda(type) && !Visibility.isOwn(type) && Classes.declaredFields(type).isEmpty();
  }

  /** The classes and their loaders. */
  Object[] known() {
    return known.toArray();
  }

  @Nullable Object[] firstGate() {
    @Nullable Object[] gate = targets.toArray();
    for (int i = 1; i < GATES; i++) {
      targets.set(0, gate);
      gate = targets.toArray();
    }
    return gate;
  }

  /** Call once. */
  long[] gateOwners() {
    return owners.build().toArray();
  }

  private void add(Object owner, @Nullable Object target) {
    if (target != null) {
      targets.add(target);
      owners.add(tagOf(owner));
    }
  }

  private int tagOf(Object classOrLoader) {
    return tags.computeIfAbsent(
        classOrLoader,
        added -> {
          known.add(added);
          return known.size();
        });
  }
}
