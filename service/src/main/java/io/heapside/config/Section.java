package io.heapside.config;

import io.heapside.base.NearestNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A part of the config file that has a structure of its own, such as one watch. Its shape is
 * checked only as it is read, so its reader decides what a {@link SetupException} stops.
 */
public final class Section {
  private final Path file;
  private final Node node;

  Section(Path file, Node node) {
    this.file = file;
    this.node = node;
  }

  /** As in "in heapside.yaml line 3". */
  public String origin() {
    return ConfigFile.origin(file, node.getStartMark());
  }

  /** Something that is not a list counts as a list of one. */
  List<Section> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new Section(file, item)).toList();
    }
    return node.getTag().equals(Tag.NULL) ? List.of() : List.of(this);
  }

  public <T> T as(String name, Syntax<T> syntax) {
    requireYaml();
    if (!(node instanceof ScalarNode scalar)) {
      throw fault(
          "'%s' is a list or a mapping, and must be %s. Quote text that has [, { or ': '"
              .formatted(name, syntax.expected()));
    }
    // YAML reads the ! of an unquoted "!closed && x" as a tag, and would drop it with its word.
    if (!scalar.getTag().getValue().startsWith(Tag.PREFIX)) {
      throw fault("'" + name + "' begins with !, which YAML reserves. Put it in quotes");
    }
    String text = scalar.getTag().equals(Tag.NULL) ? "" : scalar.getValue();
    return syntax
        .parse(text)
        .orElseThrow(
            () -> fault("'%s' is '%s'. It must be %s".formatted(name, text, syntax.expected())));
  }

  /** The members of a mapping, in order. */
  public Map<String, Section> members() {
    requireYaml();
    if (!(node instanceof MappingNode mapping)) {
      throw fault("expected names with values, as in 'name: queue_length'");
    }
    Map<String, Section> members = new LinkedHashMap<>();
    for (NodeTuple member : mapping.getValue()) {
      Section key = new Section(file, member.getKeyNode());
      String name = key.as("a key", Syntax.TEXT);
      if (members.put(name, new Section(file, member.getValueNode())) != null) {
        throw key.fault("'" + name + "' is given a second time. Keep one");
      }
    }
    return members;
  }

  private void requireYaml() {
    if (node instanceof ScalarNode cause && cause.getTag().equals(BrokenEntries.TAG)) {
      throw fault(cause.getValue());
    }
  }

  /** Refuses any other member, which would be a misspelling that changes the meaning. */
  public void allowOnly(List<String> names) {
    members()
        .forEach(
            (name, member) -> {
              if (!names.contains(name)) {
                throw member.fault(
                    "'%s' is unknown.%s The keys are %s"
                        .formatted(name, NearestNames.hint(name, names), String.join(", ", names)));
              }
            });
  }

  public <T> Optional<T> get(String name, Syntax<T> syntax) {
    return Optional.ofNullable(members().get(name)).map(member -> member.as(name, syntax));
  }

  public <T> T require(String name, Syntax<T> syntax) {
    return get(name, syntax).orElseThrow(() -> fault("'" + name + "' is missing. Add it"));
  }

  /** The cause goes without a full stop, since the line follows it. */
  public SetupException fault(String cause) {
    return new SetupException(cause + " (" + origin() + ").");
  }
}
