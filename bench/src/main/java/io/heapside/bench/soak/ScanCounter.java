package io.heapside.bench.soak;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.rig.Api;
import java.io.IOException;
import java.util.function.Consumer;

/** Follows /heap/scans, which lists the last 50 scans and so must be read often. */
final class ScanCounter {
  private static final String CANCELLATION = "nobody waited";

  private static final int LULL_MILLIS = 300;
  private static final int MOST_LULLS = 200;

  private final Api api;
  private final Consumer<String> faults;
  private long seen;
  private int snapshots;
  private int cancelled;

  ScanCounter(Api api, Consumer<String> faults) {
    this.api = api;
    this.faults = faults;
  }

  /** Returns how many snapshots have given a result so far. */
  synchronized int update() throws IOException, InterruptedException {
    JsonNode reply = api.get("/heap/scans");
    long total = reply.required("total").asLong();
    reply.required("recent").valueStream().limit(total - seen).forEach(this::count);
    seen = total;
    return snapshots;
  }

  /** Returns once no scan has run for a while, since abandoned requests leave theirs behind. */
  synchronized void awaitNone() throws IOException, InterruptedException {
    for (int tries = 0; tries < MOST_LULLS; tries++) {
      long before = seen;
      Thread.sleep(LULL_MILLIS);
      boolean runs = api.get("/heap/scans").has("running");
      update();
      if (!runs && seen == before) {
        return;
      }
    }
    throw new IOException("Scans go on with no request");
  }

  private void count(JsonNode scan) {
    if (!scan.required("engine").asText().equals("snapshot")) {
      faults.accept("fallback: " + scan);
    } else if (!scan.has("failure")) {
      snapshots++;
    } else if (scan.required("failure").asText().contains(CANCELLATION)) {
      cancelled++;
    } else {
      faults.accept("failed snapshot: " + scan);
    }
  }

  synchronized int snapshots() {
    return snapshots;
  }

  synchronized int cancelled() {
    return cancelled;
  }
}
