package io.heapside.config;

import java.util.Locale;

/** The values of the option and the request parameter {@code engine}. */
public enum EngineChoice {
  AUTO,
  SNAPSHOT,
  JVMTI;

  /** As requests and replies spell it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
