package io.heapside.http;

import io.heapside.config.Syntax;
import io.heapside.jni.GarbageCollector;
import io.heapside.object.Handles;
import io.heapside.object.call.Holds;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The routes that keep objects alive, and that collect them. */
public final class LifetimeHandlers {
  private static final Syntax<Duration> TTL = Syntax.durationUpTo("24h");

  private final Handles handles;
  private final Holds holds;

  public LifetimeHandlers(Handles handles, Holds holds) {
    this.handles = handles;
    this.holds = holds;
  }

  void pin(Call call, Audit audit) throws IOException {
    Duration ttl = call.query("ttl", TTL).orElse(Duration.ofMinutes(10));
    Object object = handles.objectOf(call.path("id"));
    Instant expires = Instant.now().plus(ttl).truncatedTo(ChronoUnit.MILLIS);
    String id = holds.pin(object, ttl);
    audit.write("pins a " + object.getClass().getTypeName() + " until " + expires);
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("id", id);
          json.writeBooleanField("pinned", true);
          json.writeStringField("expires", expires.toString());
          json.writeEndObject();
        });
  }

  void unpin(Call call, Audit audit) throws IOException {
    Object object = handles.objectOf(call.path("id"));
    audit.write("releases a " + object.getClass().getTypeName());
    String id = holds.release(object);
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("id", id);
          json.writeBooleanField("pinned", false);
          json.writeEndObject();
        });
  }

  void collect(Call call, Audit audit) throws IOException {
    audit.write("runs a full collection");
    long before = usedBytes();
    long start = System.nanoTime();
    GarbageCollector.run();
    long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
    long after = usedBytes();
    call.json(
        json -> {
          json.writeStartObject();
          json.writeNumberField("usedBytesBefore", before);
          json.writeNumberField("usedBytesAfter", after);
          json.writeNumberField("durationMs", millis);
          json.writeEndObject();
        });
  }

  private static long usedBytes() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory();
  }
}
