package io.heapside.heap.snapshot;

import io.heapside.object.threads.VirtualThreads;
import java.util.List;

/**
 * Chooses the virtual threads whose frames JVMTI reports during the pause. That is exact, and lets
 * the objects in them be tagged, but costs microseconds a frame; so of many threads it takes only
 * those that the child could do no more than guess at.
 */
final class ParkedThreads {
  private static final int FEW = 1000;

  private ParkedThreads() {}

  static Object[] choose(Landmarks landmarks) {
    List<Thread> threads = VirtualThreads.list(Integer.MAX_VALUE);
    if (threads.size() > FEW) {
      threads.removeIf(thread -> !landmarks.hasUnmappedFrames(thread));
    }
    return threads.toArray();
  }
}
