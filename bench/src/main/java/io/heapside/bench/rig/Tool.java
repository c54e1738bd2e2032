package io.heapside.bench.rig;

/** What inspects a host. */
public enum Tool {
  HEAPSIDE,
  ARTHAS,
  JOLOKIA,
  /** No agent: the JDK's own jcmd. */
  JCMD
}
