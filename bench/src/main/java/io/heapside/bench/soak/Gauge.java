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
          new Gauge("Descriptors", 4, host -> (double) proc(host).entries("fd")),
          new Gauge("Threads", 6, host -> (double) proc(host).entries("task")));

  private static Proc proc(Host host) {
    return new Proc(host.process().pid());
  }

  /** Without what malloc merely keeps for later. */
  private static double residentMegabytes(Host host) throws IOException, InterruptedException {
    host.jcmd("System.trim_native_heap");
    return proc(host).megabytes("smaps_rollup", "Rss");
  }

  /** What the JVM has committed, but for the Java heap and what follows the JIT's work. */
  private static double nativeMegabytes(Host host) throws IOException, InterruptedException {
    String summary = host.jcmd("VM.native_memory", "summary", "scale=KB");
    long kilobytes = Long.parseLong(Program.find("^Total: .*committed=(\\d+)KB", summary));
    for (String part : List.of("Java Heap", "Code", "Compiler", "Arena Chunk")) {
      kilobytes -=
          Long.parseLong(Program.find("^- +" + part + " \\(.*committed=(\\d+)KB", summary));
    }
    return kilobytes * 1024 / 1e6;
  }
}
