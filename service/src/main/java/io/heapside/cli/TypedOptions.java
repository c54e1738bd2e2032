package io.heapside.cli;

import io.heapside.cli.attach.Refusal;
import io.heapside.config.Options;
import io.heapside.config.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Options as a person types them in a shell, for a JVM that has another working directory. */
final class TypedOptions {
  private TypedOptions() {}

  /**
   * Takes {@code a=1 b=2}, {@code a=1,b=2}, {@code --a=1} and {@code --a 1}. A word is split only
   * at a comma that {@code name=} follows.
   */
  static List<String> parse(List<String> words) {
    List<String> options = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.startsWith("--") && !word.contains("=") && rest.hasNext()) {
        word += "=" + rest.next();
      }
      for (String option : word.replaceFirst("^--", "").split(",\\s*(?=[\\w-]+=|$)", -1)) {
        if (!option.isBlank()) {
          options.add(withAbsolutePath(option));
        }
      }
    }
    return options;
  }

  private static String withAbsolutePath(String option) {
    String[] pair = option.split("=", 2);
    if (pair.length < 2) {
      // It may be a token, so it is not quoted.
      throw new Refusal(
          Refusal.Kind.USAGE,
          "An option lacks its value. Write each as name=value, as in port=7421.");
    }
    if (!Options.isPath(pair[0].strip())) {
      return option;
    }
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    String text = pair[1].startsWith("~/") ? home + pair[1].substring(1) : pair[1];
    return Syntax.PATH
        .parse(text)
        .map(Path::toAbsolutePath)
        .map(path -> pair[0] + "=" + path)
        .orElse(option);
  }
}
