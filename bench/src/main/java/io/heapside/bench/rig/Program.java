package io.heapside.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a command to its end, and picks figures out of what it prints. */
public final class Program {
  private Program() {}

  public static String output(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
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
