package io.heapside.retention;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request needs of an analysis.
 *
 * @param subject an object whose node it must know
 * @param nodeKey a node from an earlier reply, which only that reply's analysis can serve
 * @param digests whether it needs the digests of primitive arrays
 * @param instances objects whose nodes it must know exactly
 */
public record Need(
    @Nullable Object subject, @Nullable String nodeKey, boolean digests, List<Object> instances) {
  public static final Need WHOLE_HEAP = new Need(null, null, false, List.of());
  public static final Need CONTENTS = new Need(null, null, true, List.of());

  public static Need about(Object subject) {
    return new Need(subject, null, false, List.of());
  }

  public static Need aboutEach(List<Object> instances) {
    return new Need(null, null, false, instances);
  }

  public static Need atNode(String nodeKey) {
    return new Need(null, nodeKey, false, List.of());
  }

  /** An object's id has no dash. */
  public static boolean isNodeKey(String text) {
    return text.matches("[0-9a-z]{1,13}-[0-9]{1,10}");
  }
}
