package io.heapside.bench.soak;

import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Host;
import io.heapside.bench.rig.Proc;
import io.heapside.bench.rig.Program;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Something that must stay flat.
 *
 * @param allowance the growth between two windows that pools, caches and the JIT can explain
 */
record Gauge(String name, double allowance, Reader reader) {
  interface Reader {
    double read(Host host) throws IOException, InterruptedException;
  }

  private static final Pattern METASPACE_NODE =
      Pattern.compile("base 0x(\\p{XDigit}+): reserved=(\\d+)\\.00 KB");

  static final List<Gauge> ALL =
      List.of(
          new Gauge("Live heap, MB", 2, host -> Census.byJcmd(host).bytes() / 1e6),
          new Gauge("Native, MB", 4, Gauge::nativeMegabytes),
          new Gauge("RSS, MB", 16, Gauge::residentMegabytes),
          new Gauge("Mappings", 40, Gauge::mappings),
          new Gauge("Classes", 100, host -> host.number("loaded")),
          new Gauge("Descriptors", 4, host -> (double) proc(host).entries("fd").size()),
          new Gauge("Threads", 6, host -> (double) proc(host).entries("task").size()));

  private static Proc proc(Host host) {
    return new Proc(host.process().pid());
  }

  /**
   * Without metaspace, whose mappings split around each hole that unloaded classes leave. What it
   * holds is in the gauges of native memory and of classes.
   */
  private static double mappings(Host host) throws IOException, InterruptedException {
    List<MatchResult> metaspace =
        METASPACE_NODE.matcher(host.jcmd("VM.metaspace", "vslist")).results().toList();
    if (metaspace.isEmpty()) {
      throw new IOException("VM.metaspace lists no address range");
    }
    return (double)
        proc(host)
            .read("maps")
            .lines()
            .map(line -> Long.parseUnsignedLong(line, 0, line.indexOf('-'), 16))
            .filter(start -> metaspace.stream().noneMatch(node -> holds(node, start)))
            .count();
  }

  private static boolean holds(MatchResult node, long address) {
    long offset = address - Long.parseUnsignedLong(node.group(1), 16);
    return offset >= 0 && offset < 1024 * Long.parseLong(node.group(2));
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
