package io.heapside.object.threads;

import io.heapside.jni.Classes;
import io.heapside.jni.NativeLibrary;
import io.heapside.jni.Threads;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Finds virtual threads in the JDK's tree of thread containers, as its own thread dumps do. */
public final class VirtualThreads {
  private static final @Nullable Class<?> TYPE =
      Class.forName(Thread.class.getModule(), "java.lang.VirtualThread");

  private VirtualThreads() {}

  public static boolean isVirtual(Object thread) {
    return thread.getClass() == TYPE;
  }

  /** False if this JDK has virtual threads, but the native library is not there to find them. */
  public static boolean canList() {
    return TYPE == null || NativeLibrary.isLoaded();
  }

  /** At most {@code limit} of those that have started and not ended. It stops no thread. */
  public static List<Thread> list(int limit) {
    List<Thread> threads = new ArrayList<>();
    if (TYPE == null || !canList() || !Classes.isInitialized(TYPE)) {
      return threads;
    }
    try {
      new Search(threads, limit).run();
      return threads;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the JDK's virtual threads cannot be listed", e);
    }
  }

  /**
   * Every executor is a container, and {@code children()} goes through them all on each call. So it
   * is called for the root only; the other containers are scopes that some thread has open.
   */
  private static final class Search {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Class<?> container = Class.forName("jdk.internal.vm.ThreadContainer");
    private final Class<?> shared = Class.forName("jdk.internal.vm.SharedThreadContainer");
    private final long sharedMembers = UNSAFE.objectFieldOffset(shared, "virtualThreads");
    private final long newestScope = UNSAFE.objectFieldOffset(Thread.class, "headStackableScopes");
    private final long previousScope =
        UNSAFE.objectFieldOffset(Class.forName("jdk.internal.vm.StackableScope"), "previous");

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> pending = new ArrayDeque<>();
    private final List<Thread> found;
    private final int limit;

    Search(List<Thread> found, int limit) throws ClassNotFoundException {
      this.found = found;
      this.limit = limit;
    }

    void run() throws ReflectiveOperationException {
      Object root =
          Class.forName("jdk.internal.vm.ThreadContainers").getMethod("root").invoke(null);
      offer(root);
      ((Stream<?>) container.getMethod("children").invoke(root)).forEach(this::offer);
      Threads.platform().forEach(this::offerScopesOf);
      Method members = container.getMethod("threads");
      while (!pending.isEmpty() && found.size() < limit) {
        Object next = pending.remove();
        // Asking a pool's container goes through all platform threads, mostly for nothing.
        if (!shared.isInstance(next) || UNSAFE.getReference(next, sharedMembers) != null) {
          ((Stream<?>) members.invoke(next))
              .filter(VirtualThreads::isVirtual)
              .limit(limit - found.size())
              .forEach(
                  thread -> {
                    found.add((Thread) thread);
                    offerScopesOf(thread);
                  });
        }
      }
    }

    private void offerScopesOf(Object thread) {
      for (Object scope = UNSAFE.getReference(thread, newestScope);
          scope != null;
          scope = UNSAFE.getReference(scope, previousScope)) {
        offer(scope);
      }
    }

    private void offer(Object scope) {
      if (container.isInstance(scope) && seen.add(scope)) {
        pending.add(scope);
      }
    }
  }
}
