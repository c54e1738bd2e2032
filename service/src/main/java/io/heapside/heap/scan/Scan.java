package io.heapside.heap.scan;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * The result of a scan. Several threads may read it at once. It holds native memory and every
 * loaded class, so it must be closed soon.
 */
public interface Scan extends AutoCloseable {
  /** The classes that were loaded just after the pause. */
  Class<?>[] classes();

  /** One for each class that has live instances. */
  List<Tally> tallies();

  /** How long the application was stopped. */
  Duration pause();

  /** How many of the counted objects may in fact be dead. */
  long uncertain();

  /**
   * Passes on the live objects of one of the plan's selections, each once, until the visitor
   * returns false. Objects that have died or changed holders since the scan may be left out.
   */
  void forEach(Selection selection, Predicate<Object> visitor);

  /** Finishes what need not delay the reply. The next scan waits for this. */
  default void settle() {}

  @Override
  void close();
}
