package io.heapside.boot.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Scanner;
import java.util.Set;

/**
 * At its first line of input, lists the threads that have appeared since, and returns. Its shutdown
 * then hangs until a second line.
 */
public final class ThreadsApp {
  private ThreadsApp() {}

  public static void main(String[] args) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Scanner in = new Scanner(System.in, UTF_8);
    in.nextLine();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) || thread.getName().startsWith("heapside")) {
        System.out.println("thread " + thread.getClass().getName() + " " + thread.getName());
      }
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> hang(in)));
  }

  private static void hang(Scanner in) {
    while (Thread.getAllStackTraces().values().stream().anyMatch(ThreadsApp::waitsForSockets)) {
      Thread.onSpinWait();
    }
    System.out.println("nothing in native code would delay the exit");
    in.nextLine();
  }

  private static boolean waitsForSockets(StackTraceElement[] stack) {
    return stack.length > 0 && stack[0].getClassName().startsWith("sun.nio.ch.");
  }
}
