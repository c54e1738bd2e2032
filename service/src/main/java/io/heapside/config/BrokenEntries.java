package io.heapside.config;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Confines a YAML syntax error to the watch, check or class that it is in. A parser cannot go on
 * past an error, so entries are told apart by their indentation, and parsed one by one. An option
 * is never dropped: an entry with a line that may be one stays as it is, and so stops the start.
 */
final class BrokenEntries {
  /** Of the text that stands in for an entry, and says what is wrong with it. */
  static final Tag TAG = new Tag("!heapside-invalid");

  private static final Pattern LIST =
      Pattern.compile("(" + ConfigFile.LISTS.pattern() + ") *:(\\s*(?:#.*)?|\\s.*)");
  private static final Pattern DASH = Pattern.compile("( *)-(\\s.*)?");
  private static final Pattern BLANK = Pattern.compile("\\s*(#.*)?");
  private static final Pattern KEY = Pattern.compile("[\\s\"'-]*+([\\w-]++)[\"']?\\s*:");

  private final List<String> lines;
  private final Predicate<String> isOption;

  private BrokenEntries(String yaml, Predicate<String> isOption) {
    lines = new ArrayList<>(yaml.lines().toList());
    this.isOption = isOption;
  }

  /** The same text, line for line, with a stand-in for each entry that is not YAML. */
  static String replacedIn(String yaml, Predicate<String> isOption) {
    BrokenEntries file = new BrokenEntries(yaml, isOption);
    for (int line = 0; line < file.lines.size(); line++) {
      Matcher list = LIST.matcher(file.lines.get(line));
      if (list.matches()) {
        file.mendList(line, list.group(1), !BLANK.matcher(list.group(2)).matches());
      }
    }
    return String.join("\n", file.lines);
  }

  private void mendList(int head, String name, boolean isInBrackets) {
    List<Integer> starts = new ArrayList<>();
    String indent = "";
    int end = head + 1;
    for (; end < lines.size() && isWithinList(lines.get(end)); end++) {
      Matcher dash = DASH.matcher(lines.get(end));
      if (dash.matches() && (starts.isEmpty() || dash.group(1).length() <= indent.length())) {
        indent = starts.isEmpty() ? dash.group(1) : indent;
        starts.add(end);
      }
    }
    if (isInBrackets) {
      mend(head, end, "", name + ": ");
      return;
    }
    starts.add(end);
    for (int i = 0; i + 1 < starts.size(); i++) {
      mend(starts.get(i), starts.get(i + 1), name + ":\n" + indent + "- []\n", indent + "- ");
    }
  }

  private static boolean isWithinList(String line) {
    return line.isEmpty() || " \t#]".indexOf(line.charAt(0)) >= 0 || DASH.matcher(line).matches();
  }

  private void mend(int start, int end, String context, String lead) {
    List<String> entry = lines.subList(start, end);
    MarkedYamlEngineException error = errorIn(context + String.join("\n", entry)).orElse(null);
    if (error == null || entry.stream().skip(1).anyMatch(this::mayBeOption)) {
      return;
    }
    long line =
        start + 1 - context.lines().count() + error.getProblemMark().orElseThrow().getLine();
    String cause =
        "invalid YAML on line %d: %s. Check the indentation, and quote text that has [, { or ': '"
            .formatted(line, error.getProblem());
    Collections.fill(entry, "");
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(cause));
    entry.set(0, lead + TAG.getValue() + " \"" + quoted + '"');
  }

  private boolean mayBeOption(String line) {
    Matcher key = KEY.matcher(line);
    return key.lookingAt() && isOption.test(key.group(1));
  }

  /** Only of syntax: an alias may well refer to another entry. */
  private static Optional<MarkedYamlEngineException> errorIn(String yaml) {
    try {
      new Parse(LoadSettings.builder().build()).parseString(yaml).forEach(event -> {});
      return Optional.empty();
    } catch (MarkedYamlEngineException e) {
      return Optional.of(e);
    }
  }
}
