package io.heapside.object.call;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.base.Problem;
import io.heapside.object.Handles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads JSON into arguments. Ids are resolved here, so their objects are held from then on. */
public final class ArgumentReader {
  /** So that a summary can be sent back as it came. */
  private static final Set<String> SUMMARY_MEMBERS =
      Set.of(
          ("id class size fields value length elements entries truncated nextOffset cycle masked"
                  + " utf16 hex text")
              .split(" ", -1));

  private final Handles handles;
  private final NamedClasses classes;

  public ArgumentReader(Handles handles, NamedClasses classes) {
    this.handles = handles;
    this.classes = classes;
  }

  /** The elements of a JSON array; none for a missing node or null. */
  public List<Argument> readAll(JsonNode array) {
    return array.valueStream().map(this::read).toList();
  }

  public Argument read(JsonNode json) {
    return switch (json.getNodeType()) {
      case BOOLEAN -> new Argument.Literal(json.booleanValue());
      case STRING -> new Argument.Literal(json.textValue());
      case NUMBER ->
          new Argument.Literal(json.isIntegralNumber() ? json.numberValue() : json.decimalValue());
      case ARRAY -> new Argument.Elements(readAll(json));
      case OBJECT -> object(json);
      default -> new Argument.Instance(null);
    };
  }

  private Argument object(JsonNode json) {
    if (json.has("id")
        && json.propertyStream().allMatch(m -> SUMMARY_MEMBERS.contains(m.getKey()))) {
      if (!json.get("id").isTextual()) {
        throw new Problem(
            Problem.Kind.BAD_REQUEST,
            "An id is a string. For a map with the key id, send {\"class\": \"java.util.Map\","
                + " \"value\": {..}}.");
      }
      return new Argument.Instance(handles.objectOf(json.get("id").textValue()));
    }
    if (json.size() == 2 && json.path("class").isTextual() && json.has("value")) {
      Class<?> type = classes.type(json.get("class").textValue());
      JsonNode value = json.get("value");
      boolean isMap = value.isObject() && Map.class.isAssignableFrom(type);
      return new Argument.Cast(type, isMap ? entries(value) : read(value));
    }
    return entries(json);
  }

  private Argument entries(JsonNode json) {
    Map<String, Argument> entries = new LinkedHashMap<>();
    json.forEachEntry((key, value) -> entries.put(key, read(value)));
    return new Argument.Entries(entries);
  }
}
