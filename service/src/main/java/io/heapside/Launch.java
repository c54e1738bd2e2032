package io.heapside;

import io.heapside.base.Log;
import io.heapside.cli.Commands;
import io.heapside.config.Options;
import io.heapside.config.SetupException;

/** Where {@link Heapside} arrives, by reflection, inside the private loader. */
public final class Launch {
  private Launch() {}

  /** Leaves the sidecar running for the life of the JVM, or logs one line that says why not. */
  public static void agent(String arguments) {
    try {
      new Sidecar(Options.load(arguments, System.getenv()));
    } catch (RuntimeException e) {
      if (!isJvmExiting()) {
        Log.line("not started: " + (e instanceof SetupException ? e.getMessage() : e));
      }
    }
  }

  /** A short-lived host may exit in the middle of the start, which is nobody's fault. */
  private static boolean isJvmExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  /** Runs the command line, and returns its exit code. */
  public static int command(String[] arguments, String version, ClassLoader demoLoader) {
    return Commands.run(arguments, version, Sidecar::new, demoLoader);
  }
}
