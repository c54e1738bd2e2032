package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What a tool said, judged against what the host is known to hold.
 *
 * @param pauseMs the pause that the tool itself reports, or NaN
 */
record Answer(String text, boolean right, double pauseMs) {
  Answer(String text, boolean right) {
    this(text, right, Double.NaN);
  }

  /** Adds what a reply of Heapside says of its scan. An answer from another engine is wrong. */
  Answer scannedBy(String engine, JsonNode reply) {
    JsonNode scan = reply.required("scan");
    boolean asked = scan.required("engine").asText().equals(engine);
    return new Answer(
        asked ? text : text + " from " + scan, right && asked, scan.required("pauseMs").asDouble());
  }
}
