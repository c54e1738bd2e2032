package io.heapside.cli;

import io.heapside.cli.attach.Agent;
import io.heapside.cli.attach.Refusal;
import io.heapside.cli.attach.Refusal.Kind;
import io.heapside.cli.attach.Reply.Outcome;
import io.heapside.cli.attach.Request;
import io.heapside.cli.attach.Target;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Stops the Heapside that attach or {@code -javaagent} has started. */
@Command(name = "detach", description = "Stop Heapside in a running JVM, and free what it holds.")
final class DetachCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PID", description = "The JVM's process.")
  long pid;

  @Override
  public Integer call() throws IOException {
    Target target = Target.jvm(pid);
    Outcome outcome =
        target.runsHeapside()
            ? new Agent(target).send(new Request(true, List.of())).outcome()
            : Outcome.ABSENT;
    if (outcome == Outcome.EMBEDDED) {
      throw new Refusal(
          Kind.NOT_ATTACHED,
          "The application in JVM "
              + pid
              + " has started Heapside itself, and only it can close it.");
    } else if (outcome != Outcome.STOPPED) {
      throw new Refusal(Kind.NOT_ATTACHED, "Heapside does not run in JVM " + pid + ".");
    }
    System.out.println("Heapside has stopped in JVM " + pid + ".");
    return ExitCode.OK;
  }
}
