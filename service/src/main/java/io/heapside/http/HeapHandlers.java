package io.heapside.http;

import io.heapside.config.Options;
import io.heapside.config.Syntax;
import io.heapside.heap.Heap;
import io.heapside.heap.Histogram;
import io.heapside.heap.Instances;
import io.heapside.heap.scan.Selection;
import io.heapside.object.ClassMatcher;
import io.heapside.object.Inspector;
import io.heapside.object.SummaryOptions;
import io.heapside.object.SummaryWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The routes that count and list live objects. */
public final class HeapHandlers {
  private final Heap heap;
  private final Inspector inspector;
  private final Options options;

  public HeapHandlers(Heap heap, Inspector inspector, Options options) {
    this.heap = heap;
    this.inspector = inspector;
    this.options = options;
  }

  void instances(Call call) throws IOException {
    int limit = call.query("limit", Syntax.integer(0, 10_000)).orElse(100);
    SummaryOptions summary = ObjectHandlers.summaryOptions(call, 1);
    Selection selection =
        new Selection(
            inspector
                .classes()
                .find(
                    call.required("class", Syntax.TEXT),
                    call.query("loader", Syntax.TEXT).orElse(null)),
            call.query("subclasses", Syntax.BOOLEAN).orElse(true),
            limit);
    try (Instances instances = heap.instances(selection, ScanParameters.read(call, options))) {
      List<Object> found = new ArrayList<>();
      long missing = instances.forEach(found::add);
      call.json(
          json -> {
            json.writeStartObject();
            json.writeNumberField("count", instances.count());
            json.writeNumberField("bytes", instances.bytes());
            json.writeNumberField("matched", instances.count());
            json.writeBooleanField("complete", missing == 0);
            if (missing > 0) {
              json.writeNumberField("missing", missing);
            }
            json.writeArrayFieldStart("instances");
            SummaryWriter writer = inspector.summaryWriter(json, summary);
            for (Object object : found) {
              writer.write(object);
            }
            json.writeEndArray();
            ScanParameters.write(json, instances.cost());
            json.writeEndObject();
          });
    }
  }

  void histogram(Call call) throws IOException {
    int limit = call.query("limit", Syntax.integer(0, 1_000_000)).orElse(100);
    ClassMatcher matcher = new ClassMatcher(call.query("match", Syntax.TEXT).orElse(null));
    Histogram histogram = heap.histogram(ScanParameters.read(call, options));
    List<Histogram.Row> rows =
        histogram.rows().stream().filter(row -> matcher.test(row.className())).toList();
    call.json(
        json -> {
          json.writeStartObject();
          json.writeNumberField("objects", histogram.objects());
          json.writeNumberField("bytes", histogram.bytes());
          json.writeNumberField("matched", rows.size());
          json.writeArrayFieldStart("classes");
          for (Histogram.Row row : rows.subList(0, Math.min(limit, rows.size()))) {
            json.writeStartObject();
            json.writeStringField("class", row.className());
            json.writeStringField("loader", row.loader());
            json.writeNumberField("count", row.count());
            json.writeNumberField("bytes", row.bytes());
            json.writeEndObject();
          }
          json.writeEndArray();
          ScanParameters.write(json, histogram.cost());
          json.writeEndObject();
        });
  }
}
