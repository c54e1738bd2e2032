package io.heapside.object.model;

import org.jspecify.annotations.Nullable;

/**
 * What a field, an element or a listing holds, as one caller may see it. It remembers how it was
 * reached, which decides what is masked inside it. It holds its object strongly.
 *
 * <p>Never call a method of {@link #object()} that the application can override.
 */
public final class Value {
  static final Value NULL = new Value(null, Exposure.NAMED, false, false);
  static final Value MASKED = new Value(null, Exposure.SECRET, false, true);

  final Exposure exposure;
  private final @Nullable Object object;
  private final boolean isPrimitive;
  private final boolean isMasked;

  Value(@Nullable Object object, Exposure exposure, boolean isPrimitive, boolean isMasked) {
    this.object = object;
    this.exposure = exposure;
    this.isPrimitive = isPrimitive;
    this.isMasked = isMasked;
  }

  /** The live object, or a primitive's box. Null for null and for a masked value. */
  public @Nullable Object object() {
    return object;
  }

  public boolean isMasked() {
    return isMasked;
  }

  public boolean isNull() {
    return object == null && !isMasked;
  }

  /** If so, {@link #object()} is a box that is not in the application's heap, and gets no id. */
  public boolean isPrimitive() {
    return isPrimitive;
  }

  /** Whether it was reached under a secret-looking name, so that a read token sees none of it. */
  public boolean isSecret() {
    return exposure == Exposure.SECRET;
  }

  /** Whether it was reached under a harmless name, so that a read token may see its text. */
  public boolean isNamed() {
    return exposure == Exposure.NAMED;
  }
}
