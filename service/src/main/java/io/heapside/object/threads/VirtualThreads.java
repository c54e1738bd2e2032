package io.heapside.object.threads;

import io.heapside.jni.Classes;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds virtual threads in the JDK's tree of thread containers, as its own thread dumps do. */
public final class VirtualThreads {
  private static final @Nullable Class<?> TYPE =
      Class.forName(Thread.class.getModule(), "java.lang.VirtualThread");

  private VirtualThreads() {}

  public static boolean isVirtual(Object thread) {
    return thread.getClass() == TYPE;
  }

  /** At most {@code limit} of those that have started and not ended. It stops no thread. */
  public static List<Thread> list(int limit) {
    List<Thread> threads = new ArrayList<>();
    if (TYPE == null || !Classes.isInitialized(TYPE)) {
      return threads;
    }
    try {
      Class<?> container = Class.forName("jdk.internal.vm.ThreadContainer");
      Method children = container.getMethod("children");
      Method members = container.getMethod("threads");
      Deque<Object> pending = new ArrayDeque<>();
      pending.add(Class.forName("jdk.internal.vm.ThreadContainers").getMethod("root").invoke(null));
      while (!pending.isEmpty() && threads.size() < limit) {
        Object next = pending.remove();
        ((Stream<?>) children.invoke(next)).forEach(pending::add);
        ((Stream<?>) members.invoke(next))
            .filter(VirtualThreads::isVirtual)
            .limit(limit - threads.size())
            .forEach(thread -> threads.add((Thread) thread));
      }
      return threads;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the JDK's virtual threads cannot be listed", e);
    }
  }
}
