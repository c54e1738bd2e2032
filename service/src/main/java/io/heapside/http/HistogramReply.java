package io.heapside.http;

import io.heapside.heap.Histogram;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reply of /heap/histogram.
 *
 * @param matched how many classes there were before the limit
 * @param retained by row, if it was asked for
 */
record HistogramReply(
    Histogram whole,
    List<Histogram.Row> rows,
    int matched,
    @Nullable Map<Histogram.Row, Long> retained) {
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
            if (retained != null) {
              json.writeNumberField("retainedBytes", retained.getOrDefault(row, 0L));
            }
            json.writeEndObject();
          }
          json.writeEndArray();
          ScanParameters.write(json, whole.cost());
          json.writeEndObject();
        });
  }

  void table(Call call, ReplyFormat format, boolean limitWasGiven) throws IOException {
    call.header("Heapside-Matched", Integer.toString(matched));
    int columns = retained == null ? 4 : 5;
    Table table =
        Table.open(
            call,
            format,
            List.of("class", "loader", "count", "bytes", "retainedBytes").subList(0, columns));
    for (Histogram.Row row : rows) {
      table.row(
          List.of(
                  row.className(),
                  row.loader(),
                  Long.toString(row.count()),
                  Long.toString(row.bytes()),
                  retained == null ? "" : String.valueOf(retained.get(row)))
              .subList(0, columns));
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
