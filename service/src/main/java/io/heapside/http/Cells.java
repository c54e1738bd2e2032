package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.object.Inspector;
import io.heapside.object.SummaryOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns values into a table's cells by way of their JSON, so both show and mask the same. */
final class Cells {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final JsonGenerator json;
  private final ResultWriter values;
  private final Table table;

  Cells(Inspector inspector, boolean admin, Table table) throws IOException {
    this.table = table;
    json = Json.generator(buffer);
    values = new ResultWriter(json, inspector, new SummaryOptions(0, false, admin));
  }

  /** Empty for null. An object is its class and its id. */
  String of(@Nullable Object result) throws IOException {
    if (values.isFull()) {
      table.warn("Cut: the reply is full, and later cells show …. Ask for fewer rows or fields.");
      return "…";
    }
    values.write(result);
    json.flush();
    JsonNode written = Json.read(buffer.toByteArray());
    buffer.reset();
    return text(written);
  }

  private String text(JsonNode node) {
    if (!node.isObject()) {
      return node.isNull() ? "" : node.asText();
    } else if (node.has("masked")) {
      return "(masked)";
    } else if (node.has("error")) {
      table.warn(
          "Incomplete: a cell that says (error) has no value: " + node.get("error").asText() + ".");
      return "(error)";
    }
    String rest = "";
    if (node.has("truncated")) {
      table.warn(Table.CUT_CELL);
      rest = "…";
    }
    if (node.has("value")) {
      return text(node.get("value")) + rest;
    } else if (node.has("elements")) {
      StringJoiner elements = new StringJoiner(", ", "[", rest + "]");
      node.get("elements").forEach(element -> elements.add(text(element)));
      return elements.toString();
    }
    return node.path("class").asText() + "@" + node.path("id").asText();
  }
}
