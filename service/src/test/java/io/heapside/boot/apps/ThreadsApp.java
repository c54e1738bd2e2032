package io.heapside.boot.apps;

import java.io.IOException;
import java.util.Set;

/** At its first line of input, lists the threads that have appeared since, and returns. */
public final class ThreadsApp {
  private ThreadsApp() {}

  public static void main(String[] args) throws IOException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    System.in.read();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) || thread.getName().startsWith("heapside")) {
        System.out.println(thread.getClass().getName() + " " + thread.getName());
      }
    }
  }
}
