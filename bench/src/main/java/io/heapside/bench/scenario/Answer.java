package io.heapside.bench.scenario;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What a tool said, judged against what the host is known to hold.
 *
 * @param pauseMs the pause that the tool itself reports, or NaN
 */
public record Answer(String text, boolean right, double pauseMs) {
  /** Of a peer that was not given the time to finish. */
  static final Answer STOPPED = new Answer("none: it was stopped", true);

  public Answer(String text, boolean right) {
    this(text, right, Double.NaN);
  }

  /** Adds what a reply of Heapside says of its scan. An answer from another engine is wrong. */
  public Answer scannedBy(String engine, JsonNode reply) {
    JsonNode scan = reply.required("scan");
    boolean asked = scan.required("engine").asText().equals(engine);
    return new Answer(
        asked ? text : text + " from " + scan, right && asked, scan.required("pauseMs").asDouble());
  }
}
