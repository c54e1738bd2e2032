package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.NULL;
import static io.heapside.object.filter.Operands.UNKNOWN;
import static io.heapside.object.filter.Operands.plain;

import dev.cel.runtime.CelUnknownSet;
import io.heapside.object.model.Contents;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leads from an object to its fields, elements and entries. */
final class Members {
  /** A class's static fields are listed anew each time. */
  private static final int STEPS_PER_STATIC = 5_000;

  /** For the Value that stands for an element while a macro runs, and for what the macro adds. */
  private static final int STEPS_PER_ELEMENT = 5;

  private Members() {}

  /** A bare name: a field of the object itself, and only then what a dot would find. */
  static Object ofRoot(Scope scope, String name, Doubt doubt) {
    Value field = field(scope, scope.root, name);
    if (field == null) {
      return select(scope, scope.root, name, doubt);
    }
    doubt.clear();
    return field;
  }

  /** {@code from.name}. A key that a map lacks is null; a field that an object lacks is unknown. */
  static Object select(Scope scope, Object from, String name, Doubt doubt) {
    if (from instanceof CelUnknownSet || NULL.equals(from)) {
      return UNKNOWN;
    }
    if (!(from instanceof Value value)) {
      throw Fault.mismatch("." + name, from);
    }
    if (value.isMasked()) {
      throw Fault.masked();
    }
    Object object = value.object();
    if (object == null) {
      return UNKNOWN;
    }
    ValueReader reader = scope.reader;
    Value held = reader.held(value);
    Contents contents = reader.contents(value);
    Object member;
    if ((held == null && contents == null) || reader.extraFieldNames(value).contains(name)) {
      member = field(scope, value, name);
    } else if (contents != null) {
      member = ofContainer(scope, value, contents, name);
    } else if (name.equals("value")) {
      member = held;
    } else {
      Object inner = plain(scope, value);
      return inner instanceof Value || NULL.equals(inner) || held == null
          ? select(scope, inner, name, doubt)
          : ofScalar(scope, held, name, doubt);
    }
    return found(scope, value, name, member, doubt);
  }

  private static Object ofScalar(Scope scope, Value scalar, String name, Doubt doubt) {
    return found(scope, scalar, name, field(scope, scalar, name), doubt);
  }

  private static Object found(
      Scope scope, Value owner, String name, @Nullable Object member, Doubt doubt) {
    if (member != null) {
      doubt.clear();
      return member;
    }
    doubt.raise(
        () ->
            owner.object() instanceof Class<?> type
                ? Doubt.unknownField(name, type.getTypeName(), scope.reader.statics(type).keySet())
                : Doubt.unknownField(
                    name, Operands.kindOf(owner).substring(2), scope.reader.fieldNames(owner)));
    return UNKNOWN;
  }

  /** {@code has(from.name)}: a map has the key, or an object has the field and it is not null. */
  static Object has(Scope scope, Object from, String name, Doubt doubt) {
    Object owner = plain(scope, from);
    Contents contents = owner instanceof Value value ? scope.reader.contents(value) : null;
    if (contents != null && contents.isMap() && entry(scope, contents, name) != null) {
      return true;
    }
    return select(scope, from, name, doubt) instanceof Value member && !member.isNull();
  }

  /** {@code from[key]}. On an object that is no container, it takes any field's name. */
  static Object index(Scope scope, Object from, Object index, Doubt doubt) {
    Object whole = plain(scope, from);
    Object key = plain(scope, index);
    if (NULL.equals(whole)) {
      return UNKNOWN;
    }
    if (whole instanceof List<?> list && key instanceof Long at) {
      return at >= 0 && at < list.size() ? list.get(at.intValue()) : NULL;
    }
    Contents contents = whole instanceof Value value ? scope.reader.contents(value) : null;
    Value item;
    if (contents != null && contents.isMap()) {
      item = entry(scope, contents, key);
    } else if (contents != null && key instanceof Long at) {
      item = contents.at(at);
    } else if (key instanceof String name) {
      return select(scope, from, name, doubt);
    } else if (NULL.equals(key)) {
      return UNKNOWN;
    } else {
      throw Fault.mismatch("[]", whole, key);
    }
    return item == null ? NULL : item;
  }

  /** A map's value for a plain key, or null if it has no such key. */
  static @Nullable Value entry(Scope scope, Contents map, Object key) {
    if (ScalarOrder.isScalar(key)) {
      Value value = map.get(key);
      if (value != null && value.isMasked()) {
        // It is either the value that is masked, or the keys, and then a hit is not known.
        map.forEach(0, (each, ignored) -> !UNKNOWN.equals(plain(scope, each)));
      }
      return value;
    }
    @Nullable Value[] found = {null};
    map.forEach(
        0,
        (each, value) -> {
          Object candidate = plain(scope, each);
          if ((key instanceof Value object && candidate instanceof Value other)
              ? Comparisons.isSame(object, other)
              : (NULL.equals(key) && NULL.equals(candidate))) {
            found[0] = value;
          }
          return found[0] == null;
        });
    return found[0];
  }

  static long size(Scope scope, Object plain) {
    if (plain instanceof String text) {
      scope.spendOnScan(text.length());
      return text.codePointCount(0, text.length());
    }
    return plain instanceof List<?> list ? list.size() : contentsOf(scope, "size", plain).length();
  }

  /** What a macro runs over: a collection's elements, or a map's keys. */
  static List<?> elements(Scope scope, Object plain, int stepsEach) {
    if (plain instanceof List<?> list) {
      scope.spend((long) list.size() * (stepsEach + STEPS_PER_ELEMENT));
      return list;
    }
    Contents contents = contentsOf(scope, "a macro", plain);
    scope.spend(contents.length() * (stepsEach + STEPS_PER_ELEMENT));
    List<Value> elements = new ArrayList<>((int) contents.length());
    contents.forEach(0, (key, value) -> elements.add(contents.isMap() ? key : value));
    return elements;
  }

  static Contents contentsOf(Scope scope, String function, Object plain) {
    Contents contents = plain instanceof Value value ? scope.reader.contents(value) : null;
    if (contents == null) {
      throw Fault.mismatch(function, plain);
    }
    return contents;
  }

  private static @Nullable Object ofContainer(
      Scope scope, Value container, Contents contents, String name) {
    Value entry = contents.isMap() ? entry(scope, contents, name) : null;
    if (entry != null) {
      return entry;
    } else if (name.equals("size") || name.equals("length")) {
      return contents.length();
    }
    return contents.isMap() ? NULL : scope.reader.field(container, name);
  }

  private static @Nullable Value field(Scope scope, Value owner, String name) {
    if (owner.object() instanceof Class<?> type) {
      scope.spend(STEPS_PER_STATIC);
      Value constant = scope.reader.statics(type).get(name);
      if (constant != null) {
        return constant;
      }
    }
    return scope.reader.field(owner, name);
  }
}
