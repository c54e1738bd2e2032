package io.heapside.heap.jvmti;

import io.heapside.heap.scan.ScanPlan;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import io.heapside.jni.HeapWalk;
import io.heapside.object.Visibility;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.List;

/** Tells a walk how to treat each class and loader. */
final class WalkRules {
  private static final long NO_FIELD = -1;

  private final ScanPlan plan;
  private final List<String> referenceFields =
      Classes.declaredFields(Reference.class).stream().map(DeclaredField::name).toList();

  WalkRules(ScanPlan plan) {
    this.plan = plan;
  }

  /** As HeapWalk's constructor takes them. */
  long[] encode(Object[] known) {
    long[] rules = new long[4 * known.length];
    for (int i = 0; i < known.length; i++) {
      rules[4 * i] = Visibility.isOwnObject(known[i]) ? HeapWalk.OWN : 0;
      if (known[i] instanceof Class<?> type) {
        long mask = plan.maskOf(type);
        rules[4 * i] |= sizeFlags(type, mask != 0);
        rules[4 * i + 1] = mask;
        rules[4 * i + 2] = weakFieldIndex(type, "discovered");
        rules[4 * i + 3] =
            SoftReference.class.isAssignableFrom(type)
                ? NO_FIELD
                : weakFieldIndex(type, "referent");
      }
    }
    return rules;
  }

  static void markReached(long[] rules, int known) {
    rules[4 * known] |= HeapWalk.REACHED;
  }

  /** A size that varies costs a tag for each instance, so it is paid only where it is asked for. */
  private long sizeFlags(Class<?> type, boolean selected) {
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return HeapWalk.PRIMITIVE_ARRAY;
    }
    boolean varies =
        type.isArray()
            || type == Class.class
            || type.getName().equals("jdk.internal.vm.StackChunk");
    long flags = HeapWalk.VARIES_IN_SIZE | (type.isArray() ? HeapWalk.OBJECT_ARRAY : 0);
    return varies && (selected || plan.countsAll()) ? flags : 0;
  }

  private long weakFieldIndex(Class<?> type, String name) {
    if (!Reference.class.isAssignableFrom(type)) {
      return NO_FIELD;
    }
    return (long) FieldIndexes.first(type, Reference.class) + referenceFields.indexOf(name);
  }
}
