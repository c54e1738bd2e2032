package io.heapside.boot;

import java.lang.reflect.InvocationTargetException;

/** The short-lived thread that starts the agent while the host's {@code main} goes ahead. */
public final class Starter extends Thread {
  private String arguments;

  public Starter(String arguments) {
    super(systemGroup(), null, "heapside-starter", 0, false);
    this.arguments = arguments;
    setDaemon(true);
  }

  /** Our threads inherit this group, so the host's {@code Thread.activeCount()} omits them. */
  private static ThreadGroup systemGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  @Override
  public void run() {
    try {
      ClassLoader loader = NestedLoader.forSidecar();
      setContextClassLoader(loader);
      loader
          .loadClass("io.heapside.Launch")
          .getMethod("agent", String.class)
          .invoke(null, arguments);
    } catch (Throwable e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      System.err.println("[heapside] not started: " + cause);
    } finally {
      arguments = "";
    }
  }
}
