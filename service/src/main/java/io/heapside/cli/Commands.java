package io.heapside.cli;

import io.heapside.base.Log;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "java -jar heapside.jar",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    description = {
      "Heapside answers questions about a JVM's live heap over HTTP, from inside that JVM.",
      "To use it on your application: java -javaagent:heapside.jar -jar app.jar"
    },
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:Success", "1:Heapside could not start", "2:Wrong arguments"})
public final class Commands {
  private Commands() {}

  /** Returns the exit code. After 0, a command's threads may still be at work. */
  public static int run(
      String[] arguments,
      String version,
      Function<Options, Service> starter,
      ClassLoader demoLoader) {
    CommandLine commands = new CommandLine(new Commands());
    commands.getCommandSpec().version("Heapside " + version);
    return commands
        .addSubcommand(new DemoCommand(starter, demoLoader))
        .setUsageHelpWidth(100)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof SetupException)) {
                throw failure;
              }
              Log.line("not started: " + failure.getMessage());
              return ExitCode.SOFTWARE;
            })
        .execute(arguments);
  }
}
