package io.heapside.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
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
  private static final Pattern LISTS = Pattern.compile("(?i)watches|checks|classes");

  private ConfigFile() {}

  static List<Setting> read(Path file) {
    Node root = parse(file).orElse(null);
    if (root == null || root.getTag().equals(Tag.NULL)) {
      return List.of();
    }
    if (!(root instanceof MappingNode mapping)) {
      throw notAnOption(file, root);
    }
    return mapping.getValue().stream().map(entry -> setting(file, entry)).toList();
  }

  private static Optional<Node> parse(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      LoadSettings limits = LoadSettings.builder().setCodePointLimit(MAX_CHARACTERS).build();
      return new Compose(limits).composeInputStream(in);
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
