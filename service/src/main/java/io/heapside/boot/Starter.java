package io.heapside.boot;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** The short-lived thread that starts the agent while the host's {@code main} goes ahead. */
final class Starter extends Thread {
  private final String entry;
  private String arguments;

  /** The entry is a method of {@code Launch} that takes the arguments. */
  Starter(String entry, @Nullable String arguments) {
    super(systemGroup(), null, "heapside-starter", 0, false);
    this.entry = entry;
    this.arguments = arguments == null ? "" : arguments;
    setDaemon(true);
  }

  /** The host's {@code Thread.activeCount()} omits this group. */
  static ThreadGroup systemGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  @Override
  public void run() {
    try {
      Class<?> launch = NestedLoader.launch();
      setContextClassLoader(launch.getClassLoader());
      launch.getMethod(entry, String.class).invoke(null, arguments);
    } catch (Throwable e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      System.err.println("[heapside] not started: " + cause);
    } finally {
      arguments = "";
    }
  }
}
