package io.heapside.bench.rig;

/** What inspects a host. */
public enum Tool {
  HEAPSIDE,
  ARTHAS,
  JOLOKIA,
  /** With a thread for each core, where the default is one in all. */
  JOLOKIA_POOLED,
  /** No agent: the JDK's own jcmd. */
  JCMD
}
