package io.heapside.heap.snapshot;

import io.heapside.jni.Classes;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the virtual threads whose frames JVMTI reports during the pause. That is exact, and lets
 * the objects in them be tagged, but costs microseconds a frame; so of many threads it takes only
 * those that the child could do no more than guess at.
 */
final class ParkedThreads {
  private static final int FEW = 1000;

  private ParkedThreads() {}

  static Object[] choose(Landmarks landmarks) {
    Class<?> virtualThread = landmarks.virtualThread();
    if (virtualThread == null || !Classes.isInitialized(virtualThread)) {
      return new Object[0];
    }
    List<Object> threads = tracked(virtualThread);
    if (threads.size() > FEW) {
      threads.removeIf(thread -> !landmarks.hasUnmappedFrames(thread));
    }
    return threads.toArray();
  }

  /** The JDK's tree of thread containers is what its own thread dumps list. */
  private static List<Object> tracked(Class<?> virtualThread) {
    try {
      Class<?> container = Class.forName("jdk.internal.vm.ThreadContainer");
      Method children = container.getMethod("children");
      Method members = container.getMethod("threads");
      Deque<Object> pending = new ArrayDeque<>();
      pending.add(Class.forName("jdk.internal.vm.ThreadContainers").getMethod("root").invoke(null));
      List<Object> threads = new ArrayList<>();
      while (!pending.isEmpty()) {
        Object next = pending.remove();
        ((Stream<?>) children.invoke(next)).forEach(pending::add);
        ((Stream<?>) members.invoke(next)).filter(virtualThread::isInstance).forEach(threads::add);
      }
      return threads;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the JDK's virtual threads cannot be listed", e);
    }
  }
}
