package io.heapside.bench.soak;

import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Proc;
import io.heapside.bench.rig.Program;
import java.io.IOException;
import java.util.List;

/**
 * Something that must stay flat.
 *
 * @param allowance the growth between two windows that pools, caches and the JIT can explain
 */
record Gauge(String name, double allowance, Reader reader) {
  interface Reader {
    double read(Host host) throws IOException, InterruptedException;
  }

  static final List<Gauge> ALL =
      List.of(
          new Gauge("Live heap, MB", 2, host -> Census.byJcmd(host).bytes() / 1e6),
          new Gauge("Native, MB", 4, Gauge::nativeMegabytes),
          new Gauge("RSS, MB", 16, Gauge::residentMegabytes),
          new Gauge("Mappings", 40, host -> (double) proc(host).read("maps").lines().count()),
          new Gauge("Descriptors", 4, host -> (double) proc(host).entries("fd").size()),
          new Gauge("Threads", 6, host -> (double) proc(host).entries("task").size()));

  private static Proc proc(Host host) {
    return new Proc(host.process().pid());
  }

  /** Without what malloc merely keeps for later, and without the JIT's memory. */
  private static double residentMegabytes(Host host) throws IOException, InterruptedException {
    host.jcmd("System.trim_native_heap");
    return proc(host).megabytes("smaps_rollup", "Rss") - jitMegabytes(nativeSummary(host));
  }

  /** What the JVM has committed, but for the Java heap and the JIT's memory. */
  private static double nativeMegabytes(Host host) throws IOException, InterruptedException {
    String summary = nativeSummary(host);
    return committed("Total:", summary)
        - committed("- +Java Heap", summary)
        - jitMegabytes(summary);
  }

  private static double jitMegabytes(String summary) throws IOException {
    return committed("- +Code", summary)
        + committed("- +Compiler", summary)
        + committed("- +Arena Chunk", summary);
  }

  private static String nativeSummary(Host host) throws IOException, InterruptedException {
    return host.jcmd("VM.native_memory", "summary", "scale=KB");
  }

  private static double committed(String heading, String summary) throws IOException {
    return Long.parseLong(Program.find("^" + heading + " .*committed=(\\d+)KB", summary))
        * 1024
        / 1e6;
  }
}
