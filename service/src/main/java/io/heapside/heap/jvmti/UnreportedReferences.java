package io.heapside.heap.jvmti;

import io.heapside.jni.Classes;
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

  UnreportedReferences(Class<?>[] classes, Object[] statelessLambdas) {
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
      if (loader != null) {
        add(loader, type);
      }
      if (!Visibility.isOwn(type)) {
        Arrays.stream(classFields).forEach(field -> add(type, UNSAFE.getReference(type, field)));
      }
    }
    for (Object lambda : statelessLambdas) {
      add(lambda.getClass(), lambda);
    }
  }

  static boolean isStatelessLambda(Class<?> type) {
    return type.isHidden()
        && type.getName().contains("$$Lambda")
        && !Visibility.isOwn(type)
        && Classes.declaredFields(type).isEmpty();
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
