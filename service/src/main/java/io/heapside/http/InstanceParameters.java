package io.heapside.http;

import io.heapside.config.Syntax;
import io.heapside.object.ClassLookup;
import io.heapside.object.filter.Expression;
import io.heapside.query.Question;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of /heap/instances. */
final class InstanceParameters {
  /** What decides a result's rows, and so cannot change from page to page. */
  private static final List<String> OF_RESULT =
      List.of("class", "loader", "subclasses", "where", "orderBy", "order", "groupBy", "retained");

  static final List<String> NAMES =
      Stream.concat(
              OF_RESULT.stream(), Stream.of("fields", "limit", "cursor", "depth", "raw", "format"))
          .toList();

  private static final int DEFAULT_LIMIT = 100;

  enum Order {
    ASC,
    DESC
  }

  private final Call call;
  private final Map<String, String> given = new HashMap<>();

  InstanceParameters(Call call) {
    this.call = call;
    for (String name : NAMES) {
      call.query(name, Syntax.TEXT).ifPresent(text -> given.put(name, text));
    }
    call.query("limit", Syntax.integer(0, 10_000)).ifPresent(n -> given.put("limit", n.toString()));
  }

  Map<String, String> given() {
    return Map.copyOf(given);
  }

  boolean has(String name) {
    return given.containsKey(name);
  }

  Optional<String> cursor() {
    return Optional.ofNullable(given.get("cursor"));
  }

  int limit() {
    return has("limit") ? Integer.parseInt(given.get("limit")) : DEFAULT_LIMIT;
  }

  boolean wantsRetained() {
    return call.query("retained", Syntax.BOOLEAN).orElse(false);
  }

  /** With retained sizes, these two words name no field. */
  boolean ordersByRetained() {
    return wantsRetained()
        && given.getOrDefault("orderBy", "").matches("(?i)retained|retainedBytes");
  }

  List<Expression> fields() {
    String fields = given.get("fields");
    return fields == null ? List.of() : Expression.compileList("fields", fields);
  }

  /**
   * A later page may repeat the first one's parameters, and inherits its fields and limit. Returns
   * whether it asks for other fields.
   */
  boolean continueFrom(Map<String, String> first) {
    for (String name : OF_RESULT) {
      if (has(name) && !given.getOrDefault(name, "").equals(first.get(name))) {
        throw Query.bad(
            name, "is not that of the query that made the cursor. Leave out one of the two.");
      }
    }
    first.forEach(given::putIfAbsent);
    return !Objects.equals(given.get("fields"), first.get("fields"));
  }

  /** Refuses all that can be refused without a scan. */
  Question question(ClassLookup lookup, List<Expression> fields) {
    boolean groups = has("groupBy");
    if (groups && (has("orderBy") || has("fields"))) {
      throw Query.bad("groupBy", "gives counts in their own order. Leave out orderBy and fields.");
    }
    if (groups && wantsRetained()) {
      throw Query.bad("groupBy", "gives counts only. Leave out retained.");
    }
    if (has("order") && !groups && !has("orderBy")) {
      throw Query.bad("order", "has nothing to sort by. Add orderBy.");
    }
    Order order =
        has("order")
            ? call.required("order", Syntax.choice(Order.class))
            : groups ? Order.DESC : Order.ASC;
    boolean subclasses = call.query("subclasses", Syntax.BOOLEAN).orElse(true);
    List<Class<?>> classes = lookup.find(call.required("class", Syntax.TEXT), given.get("loader"));
    List<Expression> all = new ArrayList<>(fields);
    Expression where = compile("where", all);
    Expression key = ordersByRetained() ? null : compile(groups ? "groupBy" : "orderBy", all);
    if (!all.isEmpty()) {
      Expression.checkFields(all, classes, subclasses);
    }
    return new Question(
        classes,
        subclasses,
        given.get("loader") == null,
        where,
        key,
        order == Order.DESC,
        limit(),
        call.isAdmin());
  }

  private @Nullable Expression compile(String name, List<Expression> compiled) {
    String text = given.get(name);
    if (text == null) {
      return null;
    }
    Expression expression = Expression.compile(name, text);
    compiled.add(expression);
    return expression;
  }
}
