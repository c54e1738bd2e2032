package io.heapside.retention;

import org.jspecify.annotations.Nullable;

/**
 * What a request needs of an analysis.
 *
 * @param subject an object whose node it must know
 * @param nodeKey a node from an earlier reply, which only that reply's analysis can serve
 * @param digests whether it needs the digests of primitive arrays
 */
public record Question(@Nullable Object subject, @Nullable String nodeKey, boolean digests) {
  public static final Question WHOLE_HEAP = new Question(null, null, false);
  public static final Question CONTENTS = new Question(null, null, true);

  public static Question about(Object subject) {
    return new Question(subject, null, false);
  }

  public static Question atNode(String nodeKey) {
    return new Question(null, nodeKey, false);
  }

  /** An object's id has no dash. */
  public static boolean isNodeKey(String text) {
    return text.matches("[0-9a-z]{1,13}-[0-9]{1,10}");
  }
}
