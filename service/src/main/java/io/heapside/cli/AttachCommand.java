package io.heapside.cli;

import io.heapside.base.Log;
import io.heapside.cli.attach.Agent;
import io.heapside.cli.attach.Endpoint;
import io.heapside.cli.attach.ListedJvm;
import io.heapside.cli.attach.Refusal;
import io.heapside.cli.attach.Refusal.Kind;
import io.heapside.cli.attach.Reply;
import io.heapside.cli.attach.Reply.Outcome;
import io.heapside.cli.attach.Request;
import io.heapside.cli.attach.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Starts Heapside in a JVM that runs already. */
@Command(
    name = "attach",
    description = "Start Heapside in a running JVM. With no PID, list the JVMs.")
final class AttachCommand implements Callable<Integer> {
  @Parameters(index = "0", arity = "0..1", paramLabel = "PID", description = "The JVM's process.")
  @Nullable Long pid;

  @Parameters(
      index = "1..*",
      paramLabel = "OPTION=VALUE",
      description = "The agent's options, such as port=7421 tokenFile=./token.")
  List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    if (pid == null) {
      list();
    } else {
      List<String> options = TypedOptions.parse(words);
      attach(Target.jvm(pid), options);
    }
    return ExitCode.OK;
  }

  private static void list() throws IOException {
    String row = "%-8s %-12s %-8s %s";
    System.out.println(row.formatted("PID", "USER", "HEAPSIDE", "PROGRAM"));
    for (ListedJvm jvm : ListedJvm.all()) {
      String state = jvm.runsHeapside() ? "runs" : "-";
      System.out.println(Log.printable(row.formatted(jvm.pid(), jvm.user(), state, jvm.program())));
    }
  }

  private static void attach(Target target, List<String> options) throws IOException {
    warnOfOwnVariables(target);
    Reply reply = new Agent(target).send(new Request(false, options));
    Endpoint endpoint = reply.endpoint();
    if (endpoint == null) {
      String hint =
          reply.cause().contains("no such file") && !target.sharesNamespace("mnt")
              ? " That JVM has a file system of its own, so give the path as it sees it."
              : "";
      throw new Refusal(
          Kind.NOT_STARTED, "not started in JVM " + target.pid() + ": " + reply.cause() + hint);
    }
    boolean isNew = reply.outcome() == Outcome.STARTED;
    System.out.println(
        Log.printable(
            "Heapside %s in JVM %d, on %s. Try:"
                .formatted(isNew ? "now runs" : "runs already", target.pid(), endpoint.url())));
    String route = endpoint.limitation().isEmpty() ? "/heap/histogram?limit=10" : "/threads";
    System.out.println(Curl.into(target, endpoint).line(route));
    endpoint.limitation().ifPresent(reason -> Log.line("the heap routes are off: " + reason));
    if (!isNew && !options.isEmpty()) {
      throw new Refusal(
          Kind.RUNS_ALREADY,
          "Heapside runs already, so the options were not applied. To change them, detach first.");
    }
  }

  private static void warnOfOwnVariables(Target target) {
    List<String> theirs = target.environment();
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith("HEAPSIDE_") && !theirs.contains(name + "=" + value)) {
                Log.line(
                    "Ignoring " + name + ": only the JVM's own variables count. Pass an option.");
              }
            });
  }
}
