package io.heapside.monitor.watch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One watch at one moment.
 *
 * @param origin the file and line of its definition
 * @param series only those whose numbers are right
 */
public record Reading(
    String name,
    String origin,
    Status status,
    @Nullable String help,
    List<String> labelNames,
    List<Series> series) {

  /** The labels are in the order of the watch's label names. */
  public record Series(List<String> labels, double value) {}

  static Reading broken(String name, String origin, @Nullable String cause) {
    return new Reading(name, origin, Status.failed(cause), null, List.of(), List.of());
  }

  /** The prefix keeps a watch from colliding with another metric. */
  public String metric() {
    return "watch_" + name;
  }
}
