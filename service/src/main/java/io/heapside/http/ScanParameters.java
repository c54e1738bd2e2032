package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.config.EngineChoice;
import io.heapside.config.Options;
import io.heapside.config.Syntax;
import io.heapside.heap.ScanCost;
import io.heapside.heap.ScanOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** What every route that scans takes, and what it reports. */
final class ScanParameters {
  static final List<String> NAMES = List.of("maxAge", "maxPause", "engine");

  private ScanParameters() {}

  static ScanOptions read(Call call, Options defaults) {
    return new ScanOptions(
        call.query("engine", Syntax.choice(EngineChoice.class)).orElse(defaults.engine()),
        call.query("maxPause", Syntax.DURATION).orElse(defaults.maxPause()),
        call.query("maxAge", Syntax.DURATION).orElse(Duration.ZERO),
        call::hasCallerLeft);
  }

  /** Writes the member {@code scan}. */
  static void write(JsonGenerator json, ScanCost cost) throws IOException {
    json.writeObjectFieldStart("scan");
    json.writeStringField("engine", cost.engine());
    if (cost.reason() != null) {
      json.writeStringField("reason", cost.reason());
    }
    json.writeNumberField("pauseMs", millis(cost.pause()));
    json.writeNumberField("durationMs", millis(cost.duration()));
    json.writeNumberField("ageMs", millis(cost.age()));
    if (cost.uncertain() > 0) {
      json.writeNumberField("uncertain", cost.uncertain());
    }
    json.writeEndObject();
  }

  /** To a tenth of a millisecond. */
  static double millis(Duration duration) {
    return (double) Math.round((double) duration.toNanos() / 1e5) / 10;
  }
}
