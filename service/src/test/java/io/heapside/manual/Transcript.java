package io.heapside.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of the manual, whose {@code console} blocks can be run as they are printed. */
record Transcript(String markdown) {
  /** A command with its continuation lines, and then what it printed. */
  private static final Pattern STEP =
      Pattern.compile("^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)", Pattern.MULTILINE);

  static Transcript of(String page) throws IOException {
    return new Transcript(Files.readString(Path.of("../docs", page)));
  }

  Transcript section(String heading) {
    int start = markdown.indexOf("\n## " + heading);
    assertThat(start).as("the heading %s", heading).isPositive();
    return new Transcript(markdown.substring(start + 1).split("\n## ", 2)[0]);
  }

  /** The text of all its code blocks in that language. */
  String blocks(String language) {
    Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(markdown);
    return String.join("", block.results().map(found -> found.group(1)).toList());
  }

  /**
   * Runs every command against the host. Each must print what the page shows, but for numbers and
   * ids.
   *
   * @return the lines of each command that prints any
   */
  List<List<String>> run(Host host) {
    List<List<String>> printed = new ArrayList<>();
    String id = "";
    for (Matcher step = STEP.matcher(blocks("console")); step.find(); ) {
      String command = step.group(1).replace("localhost:7420", host.url());
      if (command.startsWith("ID=")) {
        id = shell(command + " && echo $ID", id).get(0);
        continue;
      }
      List<String> lines = shell(command, id);
      assertThat(outline(String.join("\n", lines)))
          .as("%s%nprinted%n%s%n", command, String.join("\n", lines))
          .isEqualTo(outline(step.group(2)));
      if (!lines.isEmpty()) {
        printed.add(lines);
      }
    }
    return printed;
  }

  private static List<String> shell(String command, String id) {
    ProcessBuilder bash = new ProcessBuilder("bash", "-eo", "pipefail", "-c", command);
    bash.environment().put("TOKEN", Host.READ_TOKEN);
    bash.environment().put("ID", id);
    return Ran.of(bash).succeeded().out();
  }

  private static String outline(String text) {
    return text.replaceAll("\\b\\p{XDigit}{20,}|\\d+([.,]\\d+)*", "#")
        .replaceAll("\\s+", " ")
        .strip();
  }
}
