package io.heapside.http;

import static io.heapside.http.ScanParameters.millis;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.base.HeapUse;
import io.heapside.base.ProcessId;
import io.heapside.config.Options;
import io.heapside.heap.Forecast;
import io.heapside.heap.Heap;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.jni.NativeLibrary;
import io.heapside.monitor.jvm.Flags;
import io.heapside.monitor.jvm.Management;
import io.heapside.monitor.threads.ThreadCensus;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The route that describes the JVM. It stops nothing. */
public final class JvmHandlers {
  private final Heap heap;
  private final Flags flags;
  private final Options options;

  public JvmHandlers(Heap heap, Flags flags, Options options) {
    this.heap = heap;
    this.flags = flags;
    this.options = options;
  }

  void jvm(Call call) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("version", Runtime.version().toString());
          json.writeStringField("name", System.getProperty("java.vm.name", ""));
          json.writeStringField("vendor", System.getProperty("java.vm.vendor", ""));
          json.writeNumberField("pid", ProcessId.current());
          Optional<Duration> uptime = Management.uptime();
          if (uptime.isPresent()) {
            json.writeNumberField("uptimeMs", uptime.get().toMillis());
          }
          json.writeArrayFieldStart("flags");
          for (String flag : flags.visibleTo(call.isAdmin())) {
            json.writeString(flag);
          }
          json.writeEndArray();
          writeMemory(json);
          writeCollectors(json);
          writeThreads(json);
          writeContainer(json);
          writeEngine(json);
          json.writeEndObject();
        });
  }

  private static void writeMemory(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("memory");
    json.writeObjectFieldStart("heap");
    json.writeNumberField("usedBytes", HeapUse.used());
    json.writeNumberField("committedBytes", Runtime.getRuntime().totalMemory());
    json.writeNumberField("maxBytes", Runtime.getRuntime().maxMemory());
    json.writeEndObject();
    json.writeArrayFieldStart("pools");
    for (Management.Pool pool : Management.pools()) {
      json.writeStartObject();
      json.writeStringField("name", pool.name());
      json.writeBooleanField("heap", pool.isHeap());
      json.writeNumberField("usedBytes", pool.used());
      json.writeNumberField("committedBytes", pool.committed());
      writeIfKnown(json, "maxBytes", pool.max());
      writeIfKnown(json, "usedAfterGcBytes", pool.usedAfterGc());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeCollectors(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("collectors");
    for (Management.Collector collector : Management.collectors()) {
      json.writeStartObject();
      json.writeStringField("name", collector.name());
      json.writeBooleanField("concurrent", !collector.stopsApplication());
      json.writeNumberField("count", collector.count());
      json.writeNumberField("timeMs", collector.time().toMillis());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeThreads(JsonGenerator json) throws IOException {
    Map<Thread.State, Integer> states = ThreadCensus.platformStates();
    json.writeObjectFieldStart("threads");
    json.writeNumberField("platform", states.values().stream().mapToInt(count -> count).sum());
    ThreadHandlers.writeStates(json, states);
    json.writeEndObject();
  }

  private void writeContainer(JsonGenerator json) throws IOException {
    MemoryLimits limits = new MemoryLimits(options.cgroupDir());
    OptionalLong limit = limits.tightest();
    json.writeObjectFieldStart("container");
    json.writeNumberField("processors", Runtime.getRuntime().availableProcessors());
    writeIfKnown(json, "memoryLimitBytes", limit.orElse(-1));
    if (NativeLibrary.isLoaded()) {
      long headroom = limits.headroom();
      writeIfKnown(
          json, "memoryHeadroomBytes", headroom == Long.MAX_VALUE ? -1 : Math.max(0, headroom));
    }
    json.writeEndObject();
  }

  private void writeEngine(JsonGenerator json) throws IOException {
    Forecast forecast = heap.forecast(options.engine(), options.maxPause());
    json.writeObjectFieldStart("engine");
    json.writeStringField("configured", options.engine().word());
    json.writeStringField("name", forecast.engine());
    json.writeStringField("reason", forecast.reason());
    if (forecast.pause() != null) {
      json.writeNumberField("estimatedPauseMs", millis(forecast.pause()));
    }
    json.writeNumberField("maxPauseMs", millis(options.maxPause()));
    json.writeEndObject();
  }

  private static void writeIfKnown(JsonGenerator json, String name, long bytes) throws IOException {
    if (bytes >= 0) {
      json.writeNumberField(name, bytes);
    }
  }
}
