package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.heap.ScanCost;
import io.heapside.monitor.Metrics;
import io.heapside.monitor.watch.ClassCount;
import io.heapside.monitor.watch.Reading;
import io.heapside.monitor.watch.Status;
import io.heapside.monitor.watch.Watches;
import java.io.IOException;
import java.util.List;

/** The routes that the metrics token may use. Text from the heap takes the read token. */
public final class WatchHandlers {
  private final Watches watches;
  private final Metrics metrics;

  public WatchHandlers(Watches watches, Metrics metrics) {
    this.watches = watches;
    this.metrics = metrics;
  }

  void metrics(Call call) throws IOException {
    metrics.write(call.stream(Metrics.CONTENT_TYPE), call.access().includes(Access.READ));
  }

  /** For the probe port, on which no token gets more than the metrics token. */
  void numbersOnly(Call call) throws IOException {
    metrics.write(call.stream(Metrics.CONTENT_TYPE), false);
  }

  void watches(Call call) throws IOException {
    List<Reading> readings = watches.read(call.access().includes(Access.READ));
    ScanCost scan = watches.lastScan();
    call.json(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("watches");
          for (Reading reading : readings) {
            writeWatch(json, reading);
          }
          json.writeEndArray();
          json.writeArrayFieldStart("classes");
          for (ClassCount type : watches.classCounts()) {
            writeClass(json, type);
          }
          json.writeEndArray();
          if (scan != null) {
            ScanParameters.write(json, scan);
          }
          json.writeEndObject();
        });
  }

  private static void writeWatch(JsonGenerator json, Reading reading) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", reading.name());
    if (!reading.name().startsWith("#")) {
      json.writeStringField("metric", reading.metric());
    }
    writeStatus(json, reading.origin(), reading.status());
    json.writeArrayFieldStart("series");
    for (Reading.Series series : reading.series()) {
      json.writeStartObject();
      json.writeObjectFieldStart("labels");
      for (int i = 0; i < series.labels().size(); i++) {
        json.writeStringField(reading.labelNames().get(i), series.labels().get(i));
      }
      json.writeEndObject();
      json.writeNumberField("value", series.value());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeClass(JsonGenerator json, ClassCount type) throws IOException {
    json.writeStartObject();
    json.writeStringField("class", type.name());
    writeStatus(json, type.origin(), type.status());
    if (type.isKnown()) {
      json.writeNumberField("count", type.count());
      json.writeNumberField("bytes", type.bytes());
    }
    json.writeEndObject();
  }

  private static void writeStatus(JsonGenerator json, String origin, Status status)
      throws IOException {
    json.writeStringField("origin", origin);
    json.writeStringField("state", status.state().label());
    if (status.detail() != null) {
      json.writeStringField("detail", status.detail());
    }
  }
}
