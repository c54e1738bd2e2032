package io.heapside.http;

import static io.heapside.http.ScanParameters.millis;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.config.Syntax;
import io.heapside.jni.Threads;
import io.heapside.monitor.threads.Deadlock;
import io.heapside.monitor.threads.ThreadCensus;
import io.heapside.monitor.threads.ThreadCensus.Entry;
import io.heapside.monitor.threads.Wait;
import io.heapside.object.Handles;
import io.heapside.object.Visibility;
import io.heapside.object.threads.ThreadFields;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The route that lists the application's threads. */
public final class ThreadHandlers {
  static final List<String> PARAMETERS = List.of("match", "state", "offset", "limit", "depth");

  private static final int LONGEST_NAME = 1000;
  private static final int MAX_DEADLOCKS = 100;

  private final Handles handles;

  public ThreadHandlers(Handles handles) {
    this.handles = handles;
  }

  void threads(Call call) throws IOException {
    String match = call.query("match", Syntax.TEXT).orElse("").toLowerCase(Locale.ROOT);
    Optional<Thread.State> state = call.query("state", Syntax.choice(Thread.State.class));
    int offset = call.query("offset", Syntax.integer(0, Integer.MAX_VALUE)).orElse(0);
    int limit = call.query("limit", Syntax.integer(0, 10_000)).orElse(1000);
    int depth = call.query("depth", Syntax.integer(0, 1024)).orElse(32);
    ThreadCensus census = ThreadCensus.take();
    List<Entry> matched =
        census.threads().stream()
            .filter(entry -> state.isEmpty() || state.get() == entry.state())
            .filter(entry -> entry.name().toLowerCase(Locale.ROOT).contains(match))
            .toList();
    List<Entry> page = matched.stream().skip(offset).limit(limit).toList();
    call.json(
        json -> {
          json.writeStartObject();
          writeCounts(json, census);
          json.writeNumberField("matched", matched.size());
          json.writeBooleanField("truncated", (long) offset + page.size() < matched.size());
          writeDeadlocks(json, census.deadlocks());
          Duration longest = Duration.ZERO;
          json.writeArrayFieldStart("threads");
          for (Entry entry : page) {
            Duration pause = writeThread(json, entry, census.waits().waitOf(entry.thread()), depth);
            longest = pause.compareTo(longest) > 0 ? pause : longest;
          }
          json.writeEndArray();
          json.writeNumberField("pauseMs", millis(census.waits().pause()));
          json.writeNumberField("threadPauseMs", millis(longest));
          json.writeEndObject();
        });
  }

  static void writeStates(JsonGenerator json, Map<Thread.State, Integer> states)
      throws IOException {
    json.writeObjectFieldStart("states");
    for (Map.Entry<Thread.State, Integer> state : states.entrySet()) {
      json.writeNumberField(state.getKey().name(), state.getValue());
    }
    json.writeEndObject();
  }

  private static void writeCounts(JsonGenerator json, ThreadCensus census) throws IOException {
    List<Entry> all = census.threads();
    long virtual = all.stream().filter(Entry::isVirtual).count();
    json.writeNumberField("platform", all.size() - virtual);
    json.writeNumberField("virtual", virtual);
    json.writeBooleanField("complete", census.isComplete());
    json.writeBooleanField("monitorOwners", census.waits().knowsMonitors());
    writeStates(json, ThreadCensus.countStates(all.stream().map(Entry::state).toList()));
  }

  private void writeDeadlocks(JsonGenerator json, List<Deadlock> deadlocks) throws IOException {
    json.writeArrayFieldStart("deadlocks");
    for (Deadlock deadlock : deadlocks.stream().limit(MAX_DEADLOCKS).toList()) {
      json.writeStartObject();
      json.writeBooleanField("interruptible", deadlock.isInterruptible());
      json.writeArrayFieldStart("threads");
      for (Thread thread : deadlock.threads()) {
        if (!Visibility.isOwnObject(thread)) {
          begin(json, thread);
          json.writeEndObject();
        }
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Returns how long the thread was stopped. */
  private Duration writeThread(JsonGenerator json, Entry entry, @Nullable Wait wait, int depth)
      throws IOException {
    Thread thread = entry.thread();
    begin(json, thread);
    json.writeStringField("state", entry.state().name());
    json.writeBooleanField("virtual", entry.isVirtual());
    json.writeBooleanField("daemon", thread.isDaemon());
    json.writeBooleanField("deadlocked", entry.isDeadlocked());
    long cpuNanos = entry.isVirtual() ? -1 : Threads.cpuNanos(thread);
    if (cpuNanos >= 0) {
      json.writeNumberField("cpuMs", millis(Duration.ofNanos(cpuNanos)));
    }
    if (wait != null && !Visibility.isOwnObject(wait.lock())) {
      writeWait(json, wait);
    }
    Duration pause = Duration.ZERO;
    if (depth > 0) {
      Threads.Stack stack = Threads.stack(thread, depth);
      pause = stack.pause();
      json.writeArrayFieldStart("stack");
      for (StackTraceElement frame : stack.frames()) {
        json.writeString(frame.toString());
      }
      json.writeEndArray();
      json.writeBooleanField("stackTruncated", stack.isCut());
    }
    json.writeEndObject();
    return pause;
  }

  private void writeWait(JsonGenerator json, Wait wait) throws IOException {
    json.writeObjectFieldStart("waitingFor");
    json.writeStringField("class", wait.lockClass());
    if (wait.lock() != null) {
      json.writeStringField("id", handles.idOf(wait.lock()));
    }
    if (wait.owner() != null && !Visibility.isOwnObject(wait.owner())) {
      json.writeFieldName("owner");
      begin(json, wait.owner());
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void begin(JsonGenerator json, Thread thread) throws IOException {
    String name = thread.getName();
    json.writeStartObject();
    json.writeStringField("id", handles.idOf(thread));
    json.writeNumberField("threadId", ThreadFields.id(thread));
    json.writeStringField("name", name.substring(0, Math.min(name.length(), LONGEST_NAME)));
  }
}
