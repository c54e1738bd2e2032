package io.heapside.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a command to its end, and picks figures out of what it prints. */
public final class Program {
  private Program() {}

  public static String output(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return checked(command, process, new String(process.getInputStream().readAllBytes(), UTF_8));
  }

  /** Ends the command at the deadline, a {@link System#nanoTime}, and then returns nothing. */
  public static Optional<String> outputBy(long deadline, List<String> command, Path file)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(file.toFile()).start();
    if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
      process.destroyForcibly().waitFor();
      return Optional.empty();
    }
    return Optional.of(checked(command, process, Files.readString(file)));
  }

  private static String checked(List<String> command, Process process, String output)
      throws IOException, InterruptedException {
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output);
    }
    return output;
  }

  /** The first group of the first match, where {@code ^} and {@code $} stand for a line's ends. */
  public static String find(String regex, String text) throws IOException {
    Matcher matcher = Pattern.compile(regex, Pattern.MULTILINE).matcher(text);
    if (!matcher.find()) {
      throw new IOException("Nothing matches " + regex + " in:\n" + text);
    }
    return matcher.group(1);
  }
}
