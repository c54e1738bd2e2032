package io.heapside.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's JSON object. An unknown member, or one of the wrong type, is a 400. */
final class Body {
  private final JsonNode json;

  /** An empty body is an object without members. */
  Body(Call call, String... members) throws IOException {
    json = call.body();
    List<String> allowed = List.of(members);
    String takes = " The body is a JSON object with: " + String.join(", ", allowed) + ".";
    if (!json.isObject() && !json.isMissingNode()) {
      throw new Problem(Problem.Kind.BAD_REQUEST, "The body is no object." + takes);
    }
    json.forEachEntry(
        (name, value) -> {
          if (!allowed.contains(name)) {
            throw bad(name, "is unknown." + NearestNames.hint(name, allowed) + takes);
          }
        });
  }

  JsonNode required(String name) {
    if (!json.has(name)) {
      throw bad(name, "is missing. Add it to the body's JSON object.");
    }
    return json.get(name);
  }

  String text(String name) {
    if (!required(name).isTextual()) {
      throw bad(name, "must be a string.");
    }
    return json.get(name).textValue();
  }

  @Nullable String optionalText(String name) {
    return json.hasNonNull(name) ? text(name) : null;
  }

  /** Without elements if it is missing or null. */
  JsonNode array(String name) {
    if (json.hasNonNull(name) && !json.get(name).isArray()) {
      throw bad(name, "must be an array, even of one value.");
    }
    return json.path(name);
  }

  private static Problem bad(String name, String fault) {
    return new Problem(Problem.Kind.BAD_REQUEST, "The member '" + name + "' " + fault);
  }
}
