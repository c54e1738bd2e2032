package io.heapside;

import io.heapside.boot.Starter;
import org.jspecify.annotations.Nullable;

/** The entry points of heapside.jar. */
public final class Heapside {
  private Heapside() {}

  /** For {@code -javaagent}. Returns at once and never throws, which would abort the JVM. */
  public static void premain(@Nullable String arguments) {
    try {
      new Starter(arguments == null ? "" : arguments).start();
    } catch (Throwable e) {
      System.err.println("[heapside] not started: " + e);
    }
  }
}
