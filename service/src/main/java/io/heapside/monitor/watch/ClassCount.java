package io.heapside.monitor.watch;

/**
 * The live instances of a class and its subclasses, as of the last background scan.
 *
 * @param bytes the sum of their shallow sizes
 */
public record ClassCount(String name, String origin, Status status, long count, long bytes) {
  /** Otherwise the numbers mean nothing. */
  public boolean isKnown() {
    return status.state() == Status.State.OK;
  }
}
