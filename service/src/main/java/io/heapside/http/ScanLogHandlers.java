package io.heapside.http;

import static io.heapside.http.ScanParameters.millis;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.heap.ScanLog;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** The route that shows what scans are doing and have cost. */
public final class ScanLogHandlers {
  private final ScanLog log;

  public ScanLogHandlers(ScanLog log) {
    this.log = log;
  }

  void scans(Call call) throws IOException {
    ScanLog.Running running = log.running();
    call.json(
        json -> {
          json.writeStartObject();
          if (running != null) {
            json.writeFieldName("running");
            begin(json, running.engine(), running.started(), running.requests());
            json.writeNumberField(
                "durationMs", millis(Duration.between(running.started(), Instant.now())));
            json.writeNumberField("objectsMarked", running.objectsMarked());
            json.writeEndObject();
          }
          ScanLog.Analysing analysing = log.analysing();
          if (analysing != null) {
            json.writeObjectFieldStart("analysis");
            json.writeStringField("phase", analysing.phase());
            json.writeStringField("started", analysing.started().toString());
            json.writeNumberField("steps", analysing.steps());
            json.writeEndObject();
          }
          json.writeNumberField("total", log.total());
          json.writeArrayFieldStart("recent");
          for (ScanLog.Ended scan : log.recent()) {
            begin(json, scan.engine(), scan.started(), scan.requests());
            json.writeNumberField("pauseMs", millis(scan.pause()));
            json.writeNumberField("durationMs", millis(scan.duration()));
            if (scan.failure() != null) {
              json.writeStringField("failure", scan.failure());
            }
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private static void begin(JsonGenerator json, String engine, Instant started, int requests)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("engine", engine);
    json.writeStringField("started", started.toString());
    json.writeNumberField("requests", requests);
  }
}
