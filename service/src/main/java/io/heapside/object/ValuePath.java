package io.heapside.object;

import io.heapside.base.Problem;
import io.heapside.object.model.Contents;
import io.heapside.object.model.ReadLimitReached;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A way from one value to another, as in {@code cart.items[3].sku} or {@code limits["eu.west"]}.
 */
public final class ValuePath {
  private static final int LONGEST = 4096;
  private static final int LISTED_FIELDS = 50;

  private static final Pattern STEP =
      Pattern.compile(
          "(?:^|\\.)(?<name>[^.\\[\\]()]++)"
              + "|\\[(?<quote>[\"'])(?<quoted>(?:\\\\.|(?!\\k<quote>)[^\\\\])*+)\\k<quote>]"
              + "|\\[(?<plain>[^\"'\\]][^\\]]*+)]",
          Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");

  /**
   * @param key a String, or a Long for a whole number without quotes
   * @param before the path up to this step
   */
  private record Step(Object key, boolean bracketed, String before) {
    String place() {
      return before.isEmpty() ? "the object" : before;
    }
  }

  private final List<Step> steps;

  private ValuePath(List<Step> steps) {
    this.steps = steps;
  }

  /** An empty path leads nowhere else. Bad syntax is a 400. */
  public static ValuePath parse(String written) {
    String text = written.strip();
    if (text.length() > LONGEST) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          "path is longer than " + LONGEST + " characters. Go on from an id part of the way.");
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text).useAnchoringBounds(false);
    for (int at = 0; at < text.length(); at = step.end()) {
      if (!step.region(at, text.length()).lookingAt()) {
        throw new Problem(
            Problem.Kind.BAD_REQUEST,
            "path cannot be read from character "
                + (at + 1)
                + " on. It takes fields, indexes and keys, as in cart.items[3] or"
                + " limits[\"eu.west\"], and no calls.");
      }
      steps.add(new Step(keyOf(step), step.group("name") == null, text.substring(0, at)));
    }
    return new ValuePath(steps);
  }

  private static Object keyOf(Matcher step) {
    if (step.group("quoted") != null) {
      return ESCAPE.matcher(step.group("quoted")).replaceAll("$1");
    }
    String word = (step.group("name") != null ? step.group("name") : step.group("plain")).strip();
    return INTEGER.matcher(word).matches() ? Long.valueOf(word) : word;
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  /**
   * The value at the end. Whatever lies beyond a masked value is masked, whether it exists or not.
   *
   * @param raw whether a name after a dot is always a field, even in a map that has such a key
   * @throws Problem 404 naming the step that leads nowhere
   */
  public Value follow(Value start, ValueReader reader, boolean raw) {
    Value value = start;
    try {
      for (int i = 0; i < steps.size() && !value.isMasked(); i++) {
        value = take(steps.get(i), value, reader, raw);
      }
    } catch (ReadLimitReached e) {
      throw new Problem(
          Problem.Kind.UNPROCESSABLE,
          "path searches more of a collection than one request may. Go step by step, from ids.");
    }
    return value;
  }

  private static Value take(Step step, Value from, ValueReader reader, boolean raw) {
    Value next = child(step, from, reader, raw);
    Value held = next == null ? reader.held(from) : null;
    if (held != null) {
      next = step.key().equals("value") || held.isMasked() ? held : child(step, held, reader, raw);
    }
    if (next == null) {
      throw deadEnd(step, held != null ? held : from, reader);
    }
    return next;
  }

  private static @Nullable Value child(Step step, Value from, ValueReader reader, boolean raw) {
    String name = step.key().toString();
    Value constant = from.object() instanceof Class<?> type ? reader.statics(type).get(name) : null;
    if (constant != null) {
      return constant;
    }
    Value field = reader.field(from, name);
    if (field != null
        && !step.bracketed()
        && (raw || reader.extraFieldNames(from).contains(name))) {
      return field;
    }
    Contents contents = reader.contents(from);
    if (contents == null) {
      return field;
    }
    Value item = contents.get(step.key());
    if (!contents.isMap() && step.key() instanceof Long index) {
      item = contents.at(index);
    }
    return item != null || step.bracketed() ? item : field;
  }

  private static Problem deadEnd(Step step, Value from, ValueReader reader) {
    Object object = from.object();
    if (object == null) {
      return notFound(step.place() + " is null, so it has no " + step.key() + ".");
    }
    String subject = step.place() + " is a " + object.getClass().getTypeName();
    Contents contents = reader.contents(from);
    if (contents != null && contents.isMap()) {
      return notFound(subject + " with no key " + step.key() + ". Open it to see its entries.");
    }
    if (contents != null) {
      return notFound(
          "%s of length %d, with no element %s. Indexes start at 0."
              .formatted(subject, contents.length(), step.key()));
    }
    Collection<String> all =
        object instanceof Class<?> type ? reader.statics(type).keySet() : reader.fieldNames(from);
    List<String> names = all.stream().limit(LISTED_FIELDS).toList();
    return notFound("%s with no field %s. Its fields are %s.".formatted(subject, step.key(), names))
        .with("fields", names);
  }

  private static Problem notFound(String cause) {
    return new Problem(Problem.Kind.NOT_FOUND, "path leads nowhere: " + cause);
  }
}
