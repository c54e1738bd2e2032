package io.heapside.config;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** The YAML file that {@code config=} names. It is read as nodes, which know their lines. */
final class ConfigFile {
  private static final int MAX_CHARACTERS = 1 << 20;
  static final Pattern LISTS = Pattern.compile("(?i)watches|checks|classes");

  private ConfigFile() {}

  /** A syntax error within one entry of a list is left for the reader of that entry to report. */
  static List<Setting> read(Path file, Predicate<String> isOption) {
    Node root = parse(file, isOption).orElse(null);
    if (root == null || root.getTag().equals(Tag.NULL)) {
      return List.of();
    }
    if (!(root instanceof MappingNode mapping)) {
      throw notAnOption(file, root);
    }
    return mapping.getValue().stream().map(entry -> setting(file, entry)).toList();
  }

  private static Optional<Node> parse(Path file, Predicate<String> isOption) {
    try (Reader in = new YamlUnicodeReader(Files.newInputStream(file))) {
      String yaml = textOf(in, file);
      Compose compose = new Compose(LoadSettings.builder().build());
      try {
        return compose.composeString(yaml);
      } catch (MarkedYamlEngineException e) {
        return compose.composeString(BrokenEntries.replacedIn(yaml, isOption));
      }
    } catch (CharacterCodingException e) {
      throw new SetupException("Cannot read config " + file + ". It must be YAML in UTF-8.");
    } catch (IOException e) {
      throw new SetupException(
          "Cannot read config " + file, e, "Name a YAML file that this user can read.");
    } catch (MarkedYamlEngineException e) {
      throw new SetupException(
          "Invalid YAML " + origin(file, e.getProblemMark()) + ": " + e.getProblem() + ".");
    } catch (YamlEngineException e) {
      throw new SetupException(
          "Cannot read config " + file + " (" + e.getMessage() + "). It must be YAML in UTF-8.");
    } catch (StackOverflowError e) {
      throw new SetupException("Config " + file + " is nested too deeply. Give one option a line.");
    }
  }

  private static String textOf(Reader in, Path file) throws IOException {
    StringBuilder text = new StringBuilder();
    char[] chunk = new char[8192];
    for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
      if (text.append(chunk, 0, read).length() > MAX_CHARACTERS) {
        throw new SetupException(
            "Config "
                + file
                + " is past the limit of "
                + MAX_CHARACTERS
                + " characters. Shorten it.");
      }
    }
    return text.toString();
  }

  private static Setting setting(Path file, NodeTuple entry) {
    if (entry.getKeyNode() instanceof ScalarNode key && LISTS.matcher(key.getValue()).matches()) {
      Section list = new Section(file, entry.getValueNode());
      return new Setting(key.getValue(), "", origin(file, key.getStartMark()), list);
    }
    if (entry.getKeyNode() instanceof ScalarNode key
        && entry.getValueNode() instanceof ScalarNode value) {
      String text = value.getTag().equals(Tag.NULL) ? "" : value.getValue();
      return new Setting(key.getValue(), text, origin(file, key.getStartMark()));
    }
    throw notAnOption(file, entry.getKeyNode());
  }

  private static SetupException notAnOption(Path file, Node node) {
    return new SetupException(
        "Expected an option and one value, such as 'port: 7420', "
            + origin(file, node.getStartMark())
            + ".");
  }

  static String origin(Path file, Optional<Mark> mark) {
    return "in " + file + mark.map(at -> " line " + (at.getLine() + 1)).orElse("");
  }
}
