package io.heapside.cli;

import io.heapside.base.Log;
import io.heapside.cli.attach.Refusal;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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
    exitCodeListHeading = "Exit codes:%n")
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
    Map<String, String> exitCodes = new LinkedHashMap<>(Map.of(" 0", "Success"));
    for (Refusal.Kind kind : Refusal.Kind.values()) {
      exitCodes.put("%2d".formatted(kind.exitCode()), kind.meaning());
    }
    commands.getCommandSpec().usageMessage().exitCodeList(exitCodes);
    return commands
        .addSubcommand(
            new CommandLine(new AttachCommand()).setUnmatchedOptionsArePositionalParams(true))
        .addSubcommand(new DetachCommand())
        .addSubcommand(new DemoCommand(starter, demoLoader))
        .setUsageHelpWidth(100)
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
        .execute(arguments);
  }

  private static int report(Exception failure) throws Exception {
    if (failure instanceof Refusal refusal) {
      Log.line(String.valueOf(refusal.getMessage()));
      return refusal.kind().exitCode();
    } else if (failure instanceof SetupException) {
      Log.line("not started: " + failure.getMessage());
      return Refusal.Kind.NOT_STARTED.exitCode();
    } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      Log.line("Cannot reach the JVM: " + failure);
      return Refusal.Kind.UNREACHABLE.exitCode();
    }
    throw failure;
  }
}
