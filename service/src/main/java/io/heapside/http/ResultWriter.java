package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.object.Inspector;
import io.heapside.object.Page;
import io.heapside.object.SummaryOptions;
import io.heapside.object.SummaryWriter;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.Fault;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what expressions give, as a summary would write a field that held it. */
final class ResultWriter {
  private final JsonGenerator json;
  private final SummaryWriter summaries;
  private final ValueReader reader;

  /** The options are those of the object that the results stand in. */
  ResultWriter(JsonGenerator json, Inspector inspector, SummaryOptions options) {
    this.json = json;
    int depth = Math.max(0, options.depth() - 1);
    summaries =
        inspector.summaryWriter(json, new SummaryOptions(depth, options.raw(), options.admin()));
    reader = inspector.model().reader(options.admin());
  }

  boolean isFull() {
    return summaries.isFull();
  }

  void write(@Nullable Object result) throws IOException {
    write(result, Page.FIRST.items());
  }

  private void write(@Nullable Object result, int elements) throws IOException {
    if (result == null || Evaluator.isNull(result)) {
      json.writeNull();
    } else if (result instanceof Fault fault) {
      fault(fault);
    } else if (result instanceof List<?> list) {
      list(list, elements);
    } else {
      summaries.writeInline(result instanceof Value value ? value : reader.named(result));
    }
  }

  private void fault(Fault fault) throws IOException {
    json.writeStartObject();
    if (fault.isMasked()) {
      json.writeBooleanField("masked", true);
    } else {
      json.writeStringField("error", fault.getMessage());
    }
    json.writeEndObject();
  }

  /** A list within a list shows only its length. */
  private void list(List<?> list, int elements) throws IOException {
    json.writeStartObject();
    json.writeNumberField("length", list.size());
    json.writeArrayFieldStart("elements");
    int written = 0;
    while (written < Math.min(elements, list.size()) && !isFull()) {
      write(list.get(written++), 0);
    }
    json.writeEndArray();
    if (written < list.size()) {
      json.writeBooleanField("truncated", true);
    }
    json.writeEndObject();
  }
}
