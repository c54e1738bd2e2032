package io.heapside.bench.shapes;

import java.util.Locale;

/** The engine that should answer. */
public enum Engine {
  SNAPSHOT,
  JVMTI;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
