package io.heapside.config;

/** The values of the option and the request parameter {@code engine}. */
public enum EngineChoice {
  AUTO,
  SNAPSHOT,
  JVMTI
}
