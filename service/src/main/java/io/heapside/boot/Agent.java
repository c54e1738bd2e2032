package io.heapside.boot;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry points. They never throw, which would abort the JVM. They have no use for the
 * {@code Instrumentation}, but the JVM looks for that signature first, and a miss costs the host's
 * start 4 ms.
 */
// An agent class that fails to load aborts the JVM, so the build marks this one as Java 8. It must
// use nothing newer, such as + on strings.
public final class Agent {
  public static final String TOO_OLD = "[heapside] not started: It needs Java 17 or later.";

  /** While an attach waits for the start, the JVM serves no jcmd. */
  private static final long ATTACH_MILLIS = 60_000;

  private Agent() {}

  /** For {@code -javaagent}. Returns at once. */
  public static void premain(@Nullable String arguments, Instrumentation unused) {
    start(arguments, false);
  }

  /** For a JVM that runs already. */
  public static void agentmain(@Nullable String arguments, Instrumentation unused) {
    start(arguments, true);
  }

  private static void start(@Nullable String arguments, boolean attached) {
    try {
      Starter starter = new Starter(attached ? "attached" : "agent", arguments);
      starter.start();
      if (attached) {
        starter.join(ATTACH_MILLIS);
      }
    } catch (UnsupportedClassVersionError e) {
      System.err.println(TOO_OLD);
    } catch (Throwable e) {
      System.err.println("[heapside] not started: ".concat(e.toString()));
    }
  }
}
