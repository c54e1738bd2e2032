package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.base.Problem;
import io.heapside.config.EngineChoice;
import io.heapside.config.Options;
import io.heapside.config.Syntax;
import io.heapside.heap.GlobalReferences;
import io.heapside.heap.ScanOptions;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredMethod;
import io.heapside.jni.SharedLibraries;
import io.heapside.object.ClassMatcher;
import io.heapside.object.Inspector;
import io.heapside.object.natives.JniSymbols;
import io.heapside.object.natives.NativeMethod;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.List;

/** The routes about native code. */
public final class NativeHandlers {
  private final Inspector inspector;
  private final GlobalReferences references;
  private final Options options;

  public NativeHandlers(Inspector inspector, GlobalReferences references, Options options) {
    this.references = references;
    this.options = options;
    this.inspector = inspector;
  }

  void methods(Call call) throws IOException {
    List<Class<?>> types =
        inspector.classes().find(call.required("class", Syntax.TEXT), ObjectHandlers.loader(call));
    boolean complete = types.stream().allMatch(type -> type.isArray() || Classes.isLinked(type));
    call.json(
        json -> {
          json.writeStartObject();
          json.writeBooleanField("complete", complete);
          json.writeArrayFieldStart("methods");
          for (Class<?> type : types) {
            for (NativeMethod method : NativeMethod.declaredBy(type)) {
              write(json, method);
            }
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private void write(JsonGenerator json, NativeMethod binding) throws IOException {
    DeclaredMethod method = binding.method();
    json.writeStartObject();
    json.writeStringField("class", method.owner().getTypeName());
    json.writeStringField("loader", inspector.loaders().of(method.owner()));
    json.writeStringField("name", method.name());
    json.writeStringField("descriptor", method.descriptor());
    json.writeBooleanField("static", Modifier.isStatic(method.modifiers()));
    json.writeStringField("expectedSymbol", JniSymbols.shortName(method));
    json.writeStringField("expectedLongSymbol", JniSymbols.longName(method));
    json.writeBooleanField("bound", binding.address() != 0);
    if (binding.address() != 0) {
      json.writeStringField("address", hex(binding.address()));
    }
    SharedLibraries.Location location = binding.location();
    if (location != null) {
      json.writeStringField("library", location.library());
      json.writeStringField("offset", hex(location.offset()));
      if (location.symbol() != null) {
        json.writeStringField("symbol", location.symbol());
      }
    }
    json.writeEndObject();
  }

  void libraries(Call call) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("libraries");
          for (SharedLibraries.Library library : SharedLibraries.loaded()) {
            json.writeStartObject();
            json.writeStringField("path", library.path());
            json.writeStringField("address", hex(library.address()));
            json.writeNumberField("bytes", library.bytes());
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  void references(Call call) throws IOException {
    int limit = call.query("limit", Syntax.integer(0, 1_000_000)).orElse(100);
    ClassMatcher matcher = new ClassMatcher(call.query("match", Syntax.TEXT).orElse(null));
    if (call.query("engine", Syntax.choice(EngineChoice.class)).orElse(null)
        == EngineChoice.SNAPSHOT) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          "This route walks only the roots, with JVMTI. Leave engine out.");
    }
    ScanOptions scan = ScanParameters.read(call, options);
    GlobalReferences.Census census = references.count(scan.maxPause(), scan.maxAge());
    List<GlobalReferences.Row> rows =
        census.rows().stream().filter(row -> matcher.test(row.className())).toList();
    call.json(
        json -> {
          json.writeStartObject();
          json.writeNumberField(
              "count", census.rows().stream().mapToLong(GlobalReferences.Row::count).sum());
          json.writeNumberField("matched", rows.size());
          json.writeArrayFieldStart("classes");
          for (GlobalReferences.Row row : rows.stream().limit(limit).toList()) {
            json.writeStartObject();
            json.writeStringField("class", row.className());
            json.writeStringField("loader", row.loader());
            json.writeNumberField("count", row.count());
            json.writeEndObject();
          }
          json.writeEndArray();
          ScanParameters.write(json, census.cost());
          json.writeEndObject();
        });
  }

  private static String hex(long number) {
    return "0x" + Long.toHexString(number);
  }
}
