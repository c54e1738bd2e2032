package io.heapside.object;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import io.heapside.jni.DeclaredMethod;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;

/** Streams the descriptions of classes for one reply. */
public final class ClassWriter {
  private final JsonGenerator json;
  private final LoaderLabels loaders;
  private final Handles handles;
  private final ValueReader reader;
  private final SummaryWriter values;

  ClassWriter(
      JsonGenerator json,
      LoaderLabels loaders,
      Handles handles,
      ValueReader reader,
      SummaryWriter values) {
    this.json = json;
    this.loaders = loaders;
    this.handles = handles;
    this.reader = reader;
    this.values = values;
  }

  /** One page of the classes' names and loaders. */
  public void writeNames(List<Class<?>> types, int offset, int limit) throws IOException {
    write(types, offset, limit, false);
  }

  /** The first classes, with their declared members and static values. */
  public void writeMembers(List<Class<?>> types, int limit) throws IOException {
    write(types, 0, limit, true);
  }

  private void write(List<Class<?>> types, int offset, int limit, boolean withMembers)
      throws IOException {
    json.writeStartObject();
    json.writeNumberField("count", types.size());
    json.writeArrayFieldStart("classes");
    int next = offset;
    for (; next < types.size() && next - offset < limit && !values.isFull(); next++) {
      json.writeStartObject();
      identify(types.get(next));
      if (withMembers) {
        describe(types.get(next));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    if (next < types.size()) {
      json.writeBooleanField("truncated", true);
    }
    json.writeEndObject();
  }

  private void describe(Class<?> type) throws IOException {
    json.writeStringField("id", handles.idOf(type));
    ClassLoader loader = type.getClassLoader();
    if (loader != null) {
      json.writeStringField("loaderId", handles.idOf(loader));
    }
    json.writeBooleanField("linked", type.isArray() || Classes.isLinked(type));
    Class<?> superclass = type.getSuperclass();
    if (superclass != null) {
      json.writeStringField("superclass", superclass.getTypeName());
    }
    json.writeArrayFieldStart("interfaces");
    for (Class<?> implemented : Classes.interfaces(type)) {
      json.writeString(implemented.getTypeName());
    }
    json.writeEndArray();
    fields(type);
    methods(type);
    statics(type);
  }

  private void identify(Class<?> type) throws IOException {
    json.writeStringField("class", type.getTypeName());
    json.writeStringField("loader", loaders.of(type));
    json.writeBooleanField("initialized", type.isArray() || Classes.isInitialized(type));
  }

  private void fields(Class<?> type) throws IOException {
    json.writeArrayFieldStart("fields");
    for (DeclaredField field : Classes.declaredFields(type)) {
      startMember(field.name(), field.modifiers() & Modifier.fieldModifiers());
      json.writeStringField("type", ClassNames.typeNames(field.descriptor())[0]);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void methods(Class<?> type) throws IOException {
    json.writeArrayFieldStart("methods");
    for (DeclaredMethod method : Classes.declaredMethods(type)) {
      String[] types = ClassNames.typeNames(method.descriptor());
      startMember(method.name(), method.modifiers() & Modifier.methodModifiers());
      json.writeFieldName("parameters");
      json.writeArray(types, 0, types.length - 1);
      json.writeStringField("returns", types[types.length - 1]);
      json.writeStringField("descriptor", method.descriptor());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void startMember(String name, int modifiers) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    json.writeStringField("modifiers", Modifier.toString(modifiers));
  }

  private void statics(Class<?> type) throws IOException {
    boolean cut = false;
    json.writeObjectFieldStart("statics");
    for (Map.Entry<String, Value> field : reader.statics(type).entrySet()) {
      cut = values.isFull();
      if (cut) {
        break;
      }
      json.writeFieldName(field.getKey());
      values.writeInline(field.getValue());
    }
    json.writeEndObject();
    if (cut) {
      json.writeBooleanField("truncated", true);
    }
  }
}
