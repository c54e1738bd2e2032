package io.heapside.object;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.jni.Classes;
import io.heapside.object.model.Contents;
import io.heapside.object.model.ReadLimitReached;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams the summaries of one reply, which share one budget. docs/objects.md gives the format. */
public final class SummaryWriter {
  private final JsonGenerator json;
  private final SummaryOptions options;
  private final ValueReader reader;
  private final Handles handles;
  private final ReplyBudget budget = new ReplyBudget();
  private final JsonScalars scalars;
  private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

  SummaryWriter(JsonGenerator json, SummaryOptions options, ValueReader reader, Handles handles) {
    this.json = json;
    this.options = options;
    this.reader = reader;
    this.handles = handles;
    this.scalars = new JsonScalars(json, budget);
  }

  /** The summary of an object that was reached under no name, as a scan finds it. */
  public void write(Object object) throws IOException {
    write(object, reader.bare(object), Page.FIRST);
  }

  /** The same, with the member {@code retainedBytes}. */
  public void write(Object object, long retainedBytes) throws IOException {
    json.writeStartObject();
    members(object, reader.bare(object), Page.FIRST);
    json.writeNumberField("retainedBytes", retainedBytes);
    json.writeEndObject();
  }

  /** The summary of a value, which is a JSON object whatever the value is. */
  public void write(Value value, Page page) throws IOException {
    write(value.object(), value, page);
  }

  /** A value as it appears in a field: null, a scalar, a reference or a summary. */
  public void writeInline(Value value) throws IOException {
    inline(value, options.depth());
  }

  /**
   * Whether {@link #writeInline} gives the text as a plain JSON string, whole and without an id.
   */
  public static boolean standsAlone(String text) {
    return JsonScalars.standsAlone(text);
  }

  /** Whether the reply is full, so that further summaries would show only their ids. */
  public boolean isFull() {
    return budget.isSpent();
  }

  /**
   * @param known the object where the caller knows it already, so that it keeps its id if masked
   */
  void write(@Nullable Object known, Value value, Page page) throws IOException {
    json.writeStartObject();
    members(known, value, page);
    json.writeEndObject();
  }

  private void members(@Nullable Object known, Value value, Page page) throws IOException {
    Object object = value.isNull() ? null : known;
    if (object != null && value.isPrimitive()) {
      Class<?> primitive = MethodType.methodType(object.getClass()).unwrap().returnType();
      json.writeStringField("class", primitive.getName());
      json.writeFieldName("value");
      scalars.write(object);
    } else if (object != null) {
      identify(object, value);
      describe(object, value, options.depth(), page);
    } else if (value.isNull()) {
      json.writeNullField("value");
    }
    if (value.isMasked()) {
      json.writeBooleanField("masked", true);
    }
  }

  private void inline(Value value, int depth) throws IOException {
    budget.spendValue();
    Object object = value.object();
    Object scalar = reader.scalar(value);
    if (value.isNull()) {
      json.writeNull();
    } else if (object == null) {
      write(value, Page.FIRST);
    } else if (scalar != null && JsonScalars.standsAlone(scalar)) {
      scalars.write(scalar);
    } else {
      budget.spendId();
      json.writeStartObject();
      identify(object, value);
      if (enclosing.contains(object)) {
        json.writeBooleanField("cycle", true);
      } else if (depth > 0 || scalar != null) {
        describe(object, value, depth, Page.FIRST);
      } else {
        heldScalar(value);
      }
      json.writeEndObject();
    }
  }

  private void identify(Object object, Value value) throws IOException {
    json.writeStringField("id", handles.idOf(object, value.isNamed()));
    json.writeFieldName("class");
    scalars.string(object.getClass().getTypeName());
  }

  /** Even beyond the depth, an Optional or a reference shows a value that is a scalar or null. */
  private void heldScalar(Value value) throws IOException {
    Value held = options.raw() ? null : reader.held(value);
    if (held != null && (held.object() == null || reader.scalar(held) != null)) {
      json.writeFieldName("value");
      inline(held, 0);
    }
  }

  private void describe(Object object, Value value, int depth, Page page) throws IOException {
    json.writeNumberField("size", Classes.sizeOf(object));
    if (value.isMasked()) {
      return;
    }
    enclosing.add(object);
    boolean whole;
    try {
      whole = !budget.isSpent() && body(object, value, depth, page);
    } catch (ReadLimitReached e) {
      whole = false;
    }
    enclosing.remove(object);
    if (!whole) {
      json.writeBooleanField("truncated", true);
    }
  }

  /** This and the methods below return whether they left nothing out. */
  private boolean body(Object object, Value value, int depth, Page page) throws IOException {
    Object scalar = reader.scalar(value);
    boolean whole = scalar == null || scalar(object, scalar, page);
    if (depth == 0) {
      return whole;
    }
    boolean plain = options.raw() && !object.getClass().isArray();
    Contents contents = plain ? null : reader.contents(value);
    Value held = plain ? null : reader.held(value);
    boolean explained =
        !plain && (scalar != null || contents != null || held != null || object instanceof Thread);
    List<String> names = explained ? reader.extraFieldNames(value) : reader.fieldNames(value);
    whole &= fields(value, names, depth);
    if (held != null) {
      json.writeFieldName("value");
      inline(held, depth - 1);
    }
    return (contents == null || contents(object, contents, depth, page)) && whole;
  }

  private boolean scalar(Object object, Object scalar, Page page) throws IOException {
    if (!(scalar instanceof CharSequence text)) {
      json.writeFieldName("value");
      scalars.write(scalar);
      return true;
    }
    int end = scalars.textPage(text, page);
    if (object instanceof CharSequence || end < text.length()) {
      json.writeNumberField("length", text.length());
    }
    return endsAt(end, text.length());
  }

  private boolean fields(Value value, List<String> names, int depth) throws IOException {
    json.writeObjectFieldStart("fields");
    int written = 0;
    for (; written < names.size() && !budget.isSpent(); written++) {
      Value field = reader.field(value, names.get(written));
      if (field != null) {
        scalars.name(names.get(written));
        inline(field, depth - 1);
      }
    }
    json.writeEndObject();
    return written == names.size();
  }

  private boolean contents(Object object, Contents contents, int depth, Page page)
      throws IOException {
    json.writeNumberField("length", contents.length());
    json.writeArrayFieldStart(contents.isMap() ? "entries" : "elements");
    long start = Math.min(page.offset(), contents.length());
    long end = start + items(contents, start, page.items(), depth - 1);
    json.writeEndArray();
    if (object instanceof byte[] bytes) {
      scalars.bytes(bytes, (int) start, (int) end);
    } else if (object instanceof char[] chars) {
      scalars.text("text", new String(chars, (int) start, (int) (end - start)));
    }
    return endsAt(end, contents.length());
  }

  private int items(Contents contents, long start, int limit, int depth) throws IOException {
    int[] written = {0};
    try {
      if (limit > 0 && !budget.isSpent()) {
        contents.forEach(
            start,
            (key, value) -> {
              item(contents.isMap() ? key : null, value, depth);
              return ++written[0] < limit && !budget.isSpent();
            });
      }
      return written[0];
    } catch (ReadLimitReached e) {
      return written[0];
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void item(@Nullable Value key, Value value, int depth) {
    try {
      if (key == null) {
        inline(value, depth);
        return;
      }
      json.writeStartObject();
      json.writeFieldName("key");
      inline(key, depth);
      json.writeFieldName("value");
      inline(value, depth);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean endsAt(long end, long length) throws IOException {
    if (end < length) {
      json.writeNumberField("nextOffset", end);
    }
    return end >= length;
  }
}
