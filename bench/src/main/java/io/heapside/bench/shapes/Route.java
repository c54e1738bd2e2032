package io.heapside.bench.shapes;

import java.util.Locale;

/** What is asked of each shape, in this order. */
public enum Route {
  INSTANCES,
  WHERE,
  HISTOGRAM,
  /** Before the others that leave an analysis behind, which would hide the memory that it takes. */
  DOMINATORS,
  PATH,
  PATHS,
  REFERRERS,
  RETAINED,
  SUSPECTS,
  GROWTH,
  WASTE,
  CLASSES,
  THREADS,
  NATIVE_REFERENCES;

  boolean hasEngines() {
    return compareTo(CLASSES) < 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
