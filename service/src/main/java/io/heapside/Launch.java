package io.heapside;

import io.heapside.Sidecars.Owner;
import io.heapside.base.Log;
import io.heapside.cli.Commands;
import io.heapside.cli.attach.Exchange;
import io.heapside.cli.attach.Reply;
import io.heapside.cli.attach.Reply.Outcome;
import io.heapside.cli.attach.Request;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where {@link Heapside} arrives, by reflection, inside the private loader. Another copy of the jar
 * may call too, so the signatures have only JDK types.
 */
public final class Launch {
  private static final Sidecars SIDECARS = new Sidecars();

  private Launch() {}

  /** Leaves a sidecar running until it is detached, or logs one line that says why not. */
  public static void agent(String arguments) {
    try {
      SIDECARS.start(Options.load(arguments, System.getenv()), Owner.OPERATOR);
    } catch (RuntimeException e) {
      report(e);
    }
  }

  /** Serves the attach and detach commands. Other tools, such as jcmd, pass plain options. */
  public static void attached(String arguments) throws IOException {
    if (Exchange.isNamedBy(arguments)) {
      Exchange.answer(arguments, request -> request.isDetach() ? detach() : attach(request));
    } else if (attach(new Request(false, Options.split(arguments))).outcome() == Outcome.RUNNING) {
      Log.line("not started: It runs already.");
    }
  }

  private static Reply attach(Request request) {
    synchronized (SIDECARS) {
      Optional<Sidecar> running = SIDECARS.any();
      if (running.isPresent()) {
        return Reply.of(Outcome.RUNNING, running.get().endpoint());
      }
      try {
        Options options = Options.load(request.options(), System.getenv());
        return Reply.of(Outcome.STARTED, SIDECARS.start(options, Owner.OPERATOR).endpoint());
      } catch (RuntimeException | Error e) {
        return Reply.failed(report(e));
      }
    }
  }

  private static Reply detach() {
    synchronized (SIDECARS) {
      if (SIDECARS.stopAllOf(Owner.OPERATOR)) {
        Log.line("detached");
        return Reply.of(Outcome.STOPPED, null);
      }
      return Reply.of(SIDECARS.any().isPresent() ? Outcome.EMBEDDED : Outcome.ABSENT, null);
    }
  }

  private static String report(Throwable failure) {
    String cause = "" + (failure instanceof SetupException ? failure.getMessage() : failure);
    if (!isJvmExiting()) {
      Log.line("not started: " + cause);
    }
    return cause;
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

  public static Object embed(String options) {
    return new Embedded(SIDECARS, Options.split(options));
  }

  public static Object embed(Map<String, ?> options) {
    return new Embedded(SIDECARS, options.entrySet().stream().map(Object::toString).toList());
  }

  public static List<Object> instances(Class<?> type, String options) {
    return Errand.run(() -> SIDECARS.withLibraryKept(() -> LiveInstances.of(type, options)));
  }

  /** Runs the command line, and returns its exit code. */
  public static int command(String[] arguments, String version, ClassLoader demoLoader) {
    return Commands.run(
        arguments, version, options -> SIDECARS.start(options, Owner.OPERATOR), demoLoader);
  }
}
