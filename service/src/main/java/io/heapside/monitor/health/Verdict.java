package io.heapside.monitor.health;

import org.jspecify.annotations.Nullable;

/**
 * What a check has found.
 *
 * @param detail why; any token may see it, so it holds no text from the heap
 */
public record Verdict(boolean isUp, @Nullable String detail) {
  public static final Verdict UP = new Verdict(true, null);
  public static final Verdict NOT_RUN = down("It has not run yet.");

  public static Verdict down(String detail) {
    return new Verdict(false, detail);
  }
}
