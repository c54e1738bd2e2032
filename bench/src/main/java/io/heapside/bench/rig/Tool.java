package io.heapside.bench.rig;

/** What inspects a host. */
public enum Tool {
  HEAPSIDE,
  /** With the file that {@link Lab#configOf} names, as the exporter is. */
  HEAPSIDE_WATCHING,
  JMX_EXPORTER,
  ARTHAS,
  JOLOKIA,
  /** With a thread for each core, where the default is one in all. */
  JOLOKIA_POOLED,
  /** No agent: the JDK's own jcmd. */
  JCMD
}
