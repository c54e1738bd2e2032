package io.heapside.bench.rig;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Samples a host's resident memory, on a thread of its own, until it is closed. */
public final class MemoryPeak implements AutoCloseable {
  private final Host host;
  private final boolean withChildren;
  private final double before;
  private final Thread sampler = new Thread(this::sample, "memory-peak");
  private volatile double peak;
  private volatile @Nullable IOException failure;

  private MemoryPeak(Host host, boolean withChildren) throws IOException, InterruptedException {
    this.host = host;
    this.withChildren = withChildren;
    before = settled();
    peak = before;
    sampler.start();
  }

  public static MemoryPeak ofHost(Host host) throws IOException, InterruptedException {
    return new MemoryPeak(host, false);
  }

  /** Walks the children's page tables, which slows them. */
  public static MemoryPeak ofHostAndChildren(Host host) throws IOException, InterruptedException {
    return new MemoryPeak(host, true);
  }

  public double extraMegabytes() throws IOException {
    if (failure != null) {
      throw new IOException("The host's memory could not be read", failure);
    }
    return peak - before;
  }

  /** G1 gives memory back for a while after a collection, which would hide what a scan takes. */
  private double settled() throws IOException, InterruptedException {
    double earlier;
    double now = resident();
    do {
      earlier = now;
      Thread.sleep(500);
      now = resident();
    } while (earlier - now > 1);
    return now;
  }

  private void sample() {
    try {
      for (double most = before; ; Thread.sleep(5)) {
        most = Math.max(most, resident());
        peak = most;
      }
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException closed) {
      // That is how it ends.
    }
  }

  /** The host's pages, the pages that only its children map, and the page tables of them all. */
  private double resident() throws IOException {
    String status = new Proc(host.process().pid()).read("status");
    double total = Proc.megabytesIn(status, "VmRSS") + Proc.megabytesIn(status, "VmPTE");
    return withChildren
        ? total + host.process().descendants().mapToDouble(MemoryPeak::heldByChild).sum()
        : total;
  }

  private static double heldByChild(ProcessHandle process) {
    Proc child = new Proc(process.pid());
    try {
      String rollup = child.read("smaps_rollup");
      return Proc.megabytesIn(rollup, "Private_Clean")
          + Proc.megabytesIn(rollup, "Private_Dirty")
          + child.megabytes("status", "VmPTE");
    } catch (IOException exited) {
      return 0;
    }
  }

  @Override
  public void close() {
    sampler.interrupt();
  }
}
