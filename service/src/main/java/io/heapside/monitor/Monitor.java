package io.heapside.monitor;

import io.heapside.config.Options;
import io.heapside.heap.Heap;
import io.heapside.monitor.health.Check;
import io.heapside.monitor.health.Health;
import io.heapside.monitor.health.PortCheck;
import io.heapside.monitor.health.Verdict;
import io.heapside.monitor.watch.Watches;
import io.heapside.object.Inspector;
import java.util.ArrayList;
import java.util.List;

/** The parts of this package, wired together. Nothing runs before {@link #start}. */
public final class Monitor implements AutoCloseable {
  private final Watches watches;
  private final Health health;
  private final Metrics metrics;

  public Monitor(Options options, Heap heap, Inspector inspector) {
    watches = new Watches(options, heap, inspector);
    List<Check> checks = new ArrayList<>(watches.checks());
    options
        .appPort()
        .map(port -> new PortCheck(options.appHost(), port))
        .ifPresent(
            test -> checks.add(new Check("appPort", Verdict.NOT_RUN, test, System::nanoTime)));
    health = new Health(checks);
    metrics = new Metrics(watches, health, heap.log().totals());
  }

  public void start() {
    watches.start();
    health.start();
  }

  public Watches watches() {
    return watches;
  }

  public Health health() {
    return health;
  }

  public Metrics metrics() {
    return metrics;
  }

  @Override
  public void close() {
    health.close();
    watches.close();
  }
}
