package io.heapside.object.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The text in a StringBuilder or StringBuffer, neither copied nor locked. */
final class BuilderText implements CharSequence {
  private final ByteBuffer bytes;
  private final boolean isLatin1;
  private final int length;

  private BuilderText(byte[] value, boolean isLatin1, long count) {
    this.bytes = ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
    this.isLatin1 = isLatin1;
    this.length = (int) Math.max(0, Math.min(count, isLatin1 ? value.length : value.length / 2));
  }

  static @Nullable BuilderText of(Walk walk, Object builder) {
    return walk.peek(builder, "value") instanceof byte[] value
        ? new BuilderText(value, walk.number(builder, "coder") == 0, walk.number(builder, "count"))
        : null;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public char charAt(int index) {
    return isLatin1 ? (char) Byte.toUnsignedInt(bytes.get(index)) : bytes.getChar(2 * index);
  }

  @Override
  public String subSequence(int start, int end) {
    return new StringBuilder(end - start).append(this, start, end).toString();
  }

  @Override
  public String toString() {
    return subSequence(0, length);
  }
}
