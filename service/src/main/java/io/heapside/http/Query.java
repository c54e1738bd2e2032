package io.heapside.http;

import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import io.heapside.config.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A request's query parameters. Whatever is wrong with one is a 400 that names it. */
final class Query {
  private final List<String> allowed;
  private final Map<String, String> values = new HashMap<>();

  Query(@Nullable String query, List<String> allowed) {
    this.allowed = allowed;
    if (query == null) {
      return;
    }
    try {
      UrlEncoded.decodeUtf8To(query, 0, query.length(), this::add, false, false, false);
    } catch (IllegalArgumentException e) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          "The query is not percent-encoded UTF-8. Write % as %25, or use curl -G --data-urlencode.");
    }
  }

  private void add(String name, String value) {
    if (!allowed.contains(name)) {
      throw bad(name, "is unknown." + NearestNames.hint(name, allowed) + validNames());
    }
    if (values.put(name, value) != null) {
      throw bad(name, "is repeated. Give it once." + validNames());
    }
  }

  <T> Optional<T> get(String name, Syntax<T> syntax) {
    if (!allowed.contains(name)) {
      throw new IllegalArgumentException("The route does not declare " + name);
    }
    return Optional.ofNullable(values.get(name))
        .map(
            text ->
                syntax
                    .parse(text)
                    .orElseThrow(
                        () ->
                            bad(name, "is '" + text + "'. It must be " + syntax.expected() + ".")));
  }

  <T> T require(String name, Syntax<T> syntax) {
    return get(name, syntax)
        .orElseThrow(() -> bad(name, "is missing. Add " + name + "=... to the query."));
  }

  private String validNames() {
    return " This route takes " + (allowed.isEmpty() ? "none" : String.join(", ", allowed)) + ".";
  }

  static Problem bad(String name, String fault) {
    return new Problem(Problem.Kind.BAD_REQUEST, "Parameter '" + name + "' " + fault)
        .with("parameter", name);
  }
}
