package io.heapside.base;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Threads through the JDK's public methods, for use without the native library. An application's
 * override of one is passed over, unless it is in a module that is not open.
 */
public final class PlainThreads {
  private PlainThreads() {}

  /** The group above {@code main}'s. */
  public static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  /** The live platform threads. */
  public static List<Thread> all() {
    for (int room = 256; ; room *= 4) {
      Thread[] threads = new Thread[room];
      int count = systemGroup().enumerate(threads);
      if (count < room) {
        return List.of(Arrays.copyOf(threads, count));
      }
    }
  }

  @SuppressWarnings("deprecation") // JDK 17 has no threadId.
  public static long id(Thread thread) {
    return (Long) ask(thread, "getId", long.class, Thread::getId);
  }

  public static Thread.State state(Thread thread) {
    return (Thread.State) ask(thread, "getState", Thread.State.class, Thread::getState);
  }

  public static List<StackTraceElement> stack(Thread thread) {
    Object frames = ask(thread, "getStackTrace", StackTraceElement[].class, Thread::getStackTrace);
    return List.of((StackTraceElement[]) frames);
  }

  /** True also if that cannot be told. Core reflection would load the types of every method. */
  public static boolean overridesId(Class<?> type) {
    if (firstOutsideJdk(type) == null) {
      return false;
    }
    try {
      MethodHandles.Lookup inside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      MethodHandle getId = inside.findVirtual(type, "getId", MethodType.methodType(long.class));
      return inside.revealDirect(getId).getDeclaringClass() != Thread.class;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      return true;
    }
  }

  private static Object ask(
      Thread thread, String method, Class<?> result, Function<Thread, Object> plainly) {
    Class<?> subclass = firstOutsideJdk(thread.getClass());
    if (subclass == null || thread instanceof SidecarThread) {
      return plainly.apply(thread);
    }
    try {
      return MethodHandles.privateLookupIn(subclass, MethodHandles.lookup())
          .findSpecial(Thread.class, method, MethodType.methodType(result), subclass)
          .invoke(thread);
    } catch (ReflectiveOperationException notOpen) {
      return plainly.apply(thread);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("Thread." + method + " throws nothing checked", e);
    }
  }

  private static @Nullable Class<?> firstOutsideJdk(Class<?> type) {
    Class<?> first = null;
    for (Class<?> each = type; each.getClassLoader() != null; each = each.getSuperclass()) {
      first = each;
    }
    return first;
  }
}
