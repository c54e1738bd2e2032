package io.heapside.monitor.threads;

import org.jspecify.annotations.Nullable;

/**
 * What a thread is waiting for.
 *
 * @param lock null for a monitor, of which the JVM tells only the class
 * @param lockHash tells one lock from another
 * @param owner null if nobody holds it exclusively, or the JVM does not say
 */
public record Wait(
    String lockClass,
    @Nullable Object lock,
    int lockHash,
    @Nullable Thread owner,
    boolean isTimed) {

  /** Not {@code equals}, which would call the application's. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSameAs(@Nullable Wait other) {
    return other != null
        && lockHash == other.lockHash
        && owner == other.owner
        && isTimed == other.isTimed;
  }
}
