package io.heapside.http;

import io.heapside.heap.Histogram;
import java.io.IOException;
import java.util.List;

/**
 * The reply of /heap/histogram.
 *
 * @param matched how many classes there were before the limit
 */
record HistogramReply(Histogram whole, List<Histogram.Row> rows, int matched) {
  void json(Call call) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          json.writeNumberField("objects", whole.objects());
          json.writeNumberField("bytes", whole.bytes());
          json.writeNumberField("matched", matched);
          if (rows.size() < matched) {
            json.writeBooleanField("truncated", true);
          }
          json.writeArrayFieldStart("classes");
          for (Histogram.Row row : rows) {
            json.writeStartObject();
            json.writeStringField("class", row.className());
            json.writeStringField("loader", row.loader());
            json.writeNumberField("count", row.count());
            json.writeNumberField("bytes", row.bytes());
            json.writeEndObject();
          }
          json.writeEndArray();
          ScanParameters.write(json, whole.cost());
          json.writeEndObject();
        });
  }

  void table(Call call, ReplyFormat format, boolean limitWasGiven) throws IOException {
    call.header("Heapside-Matched", Integer.toString(matched));
    Table table = Table.open(call, format, List.of("class", "loader", "count", "bytes"));
    for (Histogram.Row row : rows) {
      table.row(
          List.of(
              row.className(),
              row.loader(),
              Long.toString(row.count()),
              Long.toString(row.bytes())));
    }
    table.remark(
        "The heap has %s live objects in %s bytes. %s"
            .formatted(whole.objects(), whole.bytes(), Table.describe(whole.cost())));
    if (rows.size() < matched) {
      table.cutByLimit(limitWasGiven, matched + " classes match. Raise limit.");
    }
    table.end();
  }
}
