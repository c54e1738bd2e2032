package io.heapside.monitor.threads;

import io.heapside.base.PlainThreads;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredMethod;
import io.heapside.jni.Members;
import io.heapside.jni.NativeLibrary;
import io.heapside.monitor.jvm.Management;
import io.heapside.object.threads.ThreadFields;
import io.heapside.object.threads.VirtualThreads;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks the JVM about {@code synchronized}. JVMTI tells only an agent that was loaded natively at
 * start-up which monitor a thread wants, so this takes java.management. A {@link ThreadInfo} with
 * no stack needs no safepoint, but JDK 17 makes one by calling {@code getId} on the thread and on
 * the monitor's owner.
 */
final class Monitors {
  private Monitors() {}

  /** Whether {@link #info} would run no application code, if it involved only these threads. */
  static boolean canAskAbout(List<Thread> threads) {
    return Management.isPresent()
        && (Runtime.version().feature() >= 19
            || threads.stream().map(Thread::getClass).distinct().noneMatch(Monitors::overridesId));
  }

  static @Nullable ThreadInfo info(Thread thread) {
    return VirtualThreads.isVirtual(thread)
        ? null
        : ManagementFactory.getThreadMXBean().getThreadInfo(ThreadFields.id(thread));
  }

  /**
   * The JVM's own search, below the public method that calls {@code getId}. It is a safepoint, but
   * follows each thread's blocker and so does not walk the heap. It reports cycles of timed waits
   * too, and some threads that only wait for a cycle.
   */
  static List<Thread> searchAtSafepoint(boolean monitorsOnly) {
    String name = monitorsOnly ? "findMonitorDeadlockedThreads0" : "findDeadlockedThreads0";
    if (!Management.isPresent() || !NativeLibrary.isLoaded()) {
      return List.of();
    }
    for (Class<?> type = ManagementFactory.getThreadMXBean().getClass();
        type != null;
        type = type.getSuperclass()) {
      for (DeclaredMethod method : Classes.declaredMethods(type)) {
        if (method.name().equals(name)) {
          Object found = Members.call(type, null, Members.idOf(method), 'L', "", new Object[0]);
          return found == null ? List.of() : List.of((Thread[]) found);
        }
      }
    }
    return List.of();
  }

  private static boolean overridesId(Class<?> type) {
    if (!NativeLibrary.isLoaded()) {
      return PlainThreads.overridesId(type);
    }
    return type != Thread.class
        && (Classes.declaredMethods(type).stream()
                .anyMatch(
                    method -> method.name().equals("getId") && method.descriptor().equals("()J"))
            || overridesId(type.getSuperclass()));
  }
}
