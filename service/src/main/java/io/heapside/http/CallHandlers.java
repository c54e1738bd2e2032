package io.heapside.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.config.Syntax;
import io.heapside.object.Inspector;
import io.heapside.object.Page;
import io.heapside.object.SummaryOptions;
import io.heapside.object.SummaryWriter;
import io.heapside.object.call.Action;
import io.heapside.object.call.Argument;
import io.heapside.object.call.ArgumentReader;
import io.heapside.object.call.CallPool;
import io.heapside.object.call.FieldWriter;
import io.heapside.object.call.Holds;
import io.heapside.object.call.Invoker;
import io.heapside.object.call.NamedClasses;
import io.heapside.object.call.Target;
import io.heapside.object.model.Value;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** The routes that call, construct and write. */
public final class CallHandlers implements AutoCloseable {
  static final List<String> PARAMETERS = List.of("timeout", "ttl", "depth", "raw");

  private static final Syntax<Duration> TIMEOUT = Syntax.durationUpTo("5m");
  private static final Syntax<Duration> TTL = Syntax.durationUpTo("1h");

  private final CallPool calls = new CallPool("call", 8, 16);

  /** Apart from the calls, since a write may be what lets a stuck call return. */
  private final CallPool writes = new CallPool("write", 2, 8);

  private final Inspector inspector;
  private final Holds holds;
  private final NamedClasses classes;
  private final ArgumentReader arguments;
  private final Invoker invoker;
  private final FieldWriter fields;

  public CallHandlers(Inspector inspector, Holds holds) {
    this.inspector = inspector;
    this.holds = holds;
    classes = new NamedClasses(inspector.classes());
    arguments = new ArgumentReader(inspector.handles(), classes);
    invoker = new Invoker(classes);
    fields = new FieldWriter(classes);
  }

  void invokeOnObject(Call call, Audit audit) throws IOException {
    invoke(call, audit, object(call));
  }

  void invokeOnClass(Call call, Audit audit) throws IOException {
    invoke(call, audit, statics(call));
  }

  void writeOnObject(Call call, Audit audit) throws IOException {
    write(call, audit, object(call));
  }

  void writeOnClass(Call call, Audit audit) throws IOException {
    write(call, audit, statics(call));
  }

  void construct(Call call, Audit audit) throws IOException {
    Target target = statics(call);
    Body body = new Body(call, "args", "signature");
    String signature = body.optionalText("signature");
    List<Argument> values = arguments.readAll(body.array("args"));
    run(
        call,
        audit,
        Kind.CONSTRUCTION,
        target,
        () -> invoker.constructor(target.type(), signature, values));
  }

  private void invoke(Call call, Audit audit, Target target) throws IOException {
    Body body = new Body(call, "method", "args", "signature");
    String method = body.text("method").strip();
    String signature = body.optionalText("signature");
    List<Argument> values = arguments.readAll(body.array("args"));
    run(call, audit, Kind.CALL, target, () -> invoker.method(target, method, signature, values));
  }

  private void write(Call call, Audit audit, Target target) throws IOException {
    JsonNode json = new Body(call, "value").required("value");
    Argument value = arguments.read(json);
    String field = call.path("field");
    run(call, audit, Kind.WRITE, target, () -> fields.write(target, field, value));
  }

  private enum Kind {
    CALL,
    CONSTRUCTION,
    WRITE
  }

  private void run(Call call, Audit audit, Kind kind, Target target, Supplier<Action> check)
      throws IOException {
    Duration timeout = call.query("timeout", TIMEOUT).orElse(Duration.ofSeconds(10));
    Duration ttl = call.query("ttl", TTL).orElse(Duration.ofMinutes(1));
    SummaryOptions options = ObjectHandlers.summaryOptions(call, 1);
    CallPool pool = kind == Kind.WRITE ? writes : calls;
    Value result =
        inspector
            .model()
            .reader(true)
            .bare(pool.run(target.contextLoader(), timeout, check, audit::write));
    Object object = result.object();
    String id =
        object != null && (kind == Kind.CONSTRUCTION || !isWhollyShown(object))
            ? holds.keepResult(object, ttl)
            : null;
    call.json(
        json -> {
          SummaryWriter writer = inspector.summaryWriter(json, options);
          json.writeStartObject();
          json.writeFieldName(kind == Kind.WRITE ? "previous" : "result");
          if (kind == Kind.CONSTRUCTION) {
            writer.write(result, Page.FIRST);
          } else {
            writer.writeInline(result);
          }
          if (id != null) {
            json.writeStringField("id", id);
          }
          json.writeEndObject();
        });
  }

  /** Whether sending the reply's scalar back is as good as sending an id. */
  private static boolean isWhollyShown(Object result) {
    return result instanceof String text
        ? SummaryWriter.standsAlone(text)
        : result instanceof Boolean
            || result instanceof Character
            || (result instanceof Number && result.getClass().getPackageName().equals("java.lang"));
  }

  private Target object(Call call) {
    return Target.of(inspector.handles().objectOf(call.path("id")));
  }

  private Target statics(Call call) {
    return Target.staticsOf(classes.target(call.path("name"), ObjectHandlers.loader(call)));
  }

  @Override
  public void close() {
    calls.close();
    writes.close();
  }
}
