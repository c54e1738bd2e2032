package io.heapside.heap.graph;

import io.heapside.base.Problem;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.Scan;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.ScanPlan;
import io.heapside.heap.scan.ScanWatcher;
import io.heapside.heap.scan.Selection;
import io.heapside.heap.scan.Tally;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** An engine, made to export the graph for one request. No other request shares its scan. */
public final class GraphScanner implements HeapScanner {
  private final HeapScanner engine;
  private final WorkFiles files;
  private final Object[] subjects;
  private final boolean digests;

  public GraphScanner(HeapScanner engine, WorkFiles files, Object[] subjects, boolean digests) {
    this.engine = engine;
    this.files = files;
    this.subjects = subjects;
    this.digests = digests;
  }

  /**
   * Takes the graph out of one of this class's scans.
   *
   * @throws Problem if it did not fit on the disk, which no other engine would change
   */
  public static ExportedGraph take(Scan scan) {
    return ((GraphScan) scan).order().take();
  }

  @Override
  public String name() {
    return engine.name();
  }

  @Override
  public Duration estimatePause() throws ScanFailure {
    return engine.estimateGraphPause();
  }

  @Override
  public Scan scan(ScanPlan plan, ScanWatcher watcher) throws ScanFailure {
    FileOrder order = new FileOrder(files, subjects, digests);
    try {
      return new GraphScan(engine.scan(plan.exporting(order), watcher), order);
    } catch (ScanFailure | RuntimeException | Error e) {
      order.close();
      throw e;
    }
  }

  private record GraphScan(Scan scan, FileOrder order) implements Scan {
    @Override
    public Class<?>[] classes() {
      return scan.classes();
    }

    @Override
    public List<Tally> tallies() {
      return scan.tallies();
    }

    @Override
    public Duration pause() {
      return scan.pause();
    }

    @Override
    public long uncertain() {
      return scan.uncertain();
    }

    @Override
    public void forEach(Selection selection, Predicate<Object> visitor) {
      scan.forEach(selection, visitor);
    }

    @Override
    public void settle() {
      scan.settle();
    }

    @Override
    public void close() {
      scan.close();
      order.close();
    }
  }
}
