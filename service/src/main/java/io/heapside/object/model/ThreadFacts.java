package io.heapside.object.model;

import io.heapside.object.threads.ThreadFields;
import io.heapside.object.threads.VirtualThreads;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The members of a thread's summary, which are the same on every JDK although its fields are not.
 */
final class ThreadFacts {
  static final Set<String> SHOWN_FIELDS =
      Set.of("name", "tid", "contextClassLoader", "threadLocals", "parkBlocker");

  private ThreadFacts() {}

  /** {@code isDaemon} and {@code getPriority} are final, but {@code getState} is not. */
  static Map<String, Slot> computed(Map<String, Slot> jdkSlots) {
    Slot holder = jdkSlots.get("holder");
    return new TreeMap<>(
        Map.of(
            "daemon", fact(true, holder, Thread::isDaemon),
            "priority", fact(true, holder, Thread::getPriority),
            "state", fact(false, holder, ThreadFields::state)));
  }

  /** JDK 19 moved these facts to a holder, which a thread under construction does not have yet. */
  private static Slot fact(
      boolean isPrimitive, @Nullable Slot holder, Function<Thread, @Nullable Object> read) {
    return new Slot(
        FieldRole.NAME,
        isPrimitive,
        thread ->
            holder == null || holder.read(thread) != null || VirtualThreads.isVirtual(thread)
                ? read.apply((Thread) thread)
                : null);
  }
}
