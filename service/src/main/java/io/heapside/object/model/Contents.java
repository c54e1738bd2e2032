package io.heapside.object.model;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an array or collection, or the entries of a map. Nothing is locked, so one that
 * is being changed may yield fewer items than its length, or an item twice. Every method that walks
 * may throw {@link ReadLimitReached}.
 */
public final class Contents {
  private final ValueReader reader;
  private final Items items;
  private final Exposure exposure;
  private final boolean ofPrimitives;

  Contents(ValueReader reader, Items items, Exposure exposure, boolean ofPrimitives) {
    this.reader = reader;
    this.items = items;
    this.exposure = exposure;
    this.ofPrimitives = ofPrimitives;
  }

  public boolean isMap() {
    return items.isMap();
  }

  public long length() {
    return items.length();
  }

  /**
   * Visits keys and values from the index on, until the visitor returns false or {@link #length()}
   * is reached. Outside a map, the key is a null value.
   */
  public void forEach(long from, BiPredicate<Value, Value> visitor) {
    if (from < 0 || from >= length()) {
      return;
    }
    long[] left = {length() - from};
    items
        .scan()
        .run(from, (key, value) -> visitor.test(keyOf(key), valueOf(key, value)) && --left[0] > 0);
  }

  /** The element, or a map's value, at the index. Null if there is none. */
  public @Nullable Value at(long index) {
    @Nullable Value[] found = {null};
    forEach(
        index,
        (key, value) -> {
          found[0] = value;
          return false;
        });
    return found[0];
  }

  /**
   * A map's value for the key whose scalar prints as {@code wanted} does, so "OPEN" finds an enum
   * and 42 an Integer or a Long. Between "42" and 42, the one of the wanted kind wins. Null if
   * there is no such key, and masked if the keys are.
   *
   * @param wanted one of Heapside's own strings, numbers or booleans
   */
  public @Nullable Value get(Object wanted) {
    if (!isMap()) {
      return null;
    }
    KeySearch search = new KeySearch(wanted);
    Items.Scan bucket = items.bucket();
    if (bucket != null && !reader.masksText(exposure)) {
      bucket.run(wanted.hashCode(), search);
    }
    if (!search.exact) {
      items.scan().run(0, search);
    }
    return search.found;
  }

  private Value keyOf(@Nullable Object key) {
    return isMap() ? reader.value(key, exposure, false) : Value.NULL;
  }

  private Value valueOf(@Nullable Object key, @Nullable Object value) {
    return reader.under(key, value, exposure, ofPrimitives);
  }

  private final class KeySearch implements Items.Visitor {
    private final String text;
    private final boolean wantsText;
    private @Nullable Value found;
    private boolean exact;

    KeySearch(Object wanted) {
      text = wanted.toString();
      wantsText = wanted instanceof String;
    }

    @Override
    public boolean visit(@Nullable Object key, @Nullable Object value) {
      Value shown = keyOf(key);
      if (shown.isMasked() && found == null) {
        // Hit or miss would tell what the key is.
        found = Value.MASKED;
      }
      Object scalar = reader.scalar(shown);
      if (scalar != null
          && text.contentEquals(scalar instanceof CharSequence chars ? chars : scalar.toString())) {
        found = valueOf(key, value);
        exact = wantsText == (scalar instanceof CharSequence);
      }
      return !exact;
    }
  }
}
