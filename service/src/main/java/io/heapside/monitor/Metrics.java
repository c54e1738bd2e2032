package io.heapside.monitor;

import io.heapside.base.HeapUse;
import io.heapside.heap.ScanCost;
import io.heapside.heap.ScanTotals;
import io.heapside.monitor.Families.Family;
import io.heapside.monitor.health.Check;
import io.heapside.monitor.health.Health;
import io.heapside.monitor.jvm.Management;
import io.heapside.monitor.threads.ThreadCensus;
import io.heapside.monitor.watch.ClassCount;
import io.heapside.monitor.watch.Reading;
import io.heapside.monitor.watch.Watches;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Every metric, as docs/monitoring.md lists them. A scrape never scans. */
public final class Metrics {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final Watches watches;
  private final Health health;
  private final ScanTotals scans;
  private volatile WatchLabels lastLabels = new WatchLabels();

  Metrics(Watches watches, Health health, ScanTotals scans) {
    this.watches = watches;
    this.health = health;
    this.scans = scans;
  }

  /**
   * Writes one scrape in the text format.
   *
   * @param showsText whether the caller may see text from the heap
   */
  public void write(OutputStream out, boolean showsText) throws IOException {
    Families all = new Families();
    addWatches(all, watches.read(showsText));
    addClasses(all);
    addMemory(all);
    addCollectors(all);
    addThreadsAndHealth(all);
    addScans(all);
    PrometheusTextFormatWriter.create().write(out, all.build());
  }

  private void addWatches(Families all, List<Reading> readings) {
    WatchLabels labels = new WatchLabels();
    Family status = all.gauge("heapside_watch_status", "1 for the state that a watch is in");
    for (Reading reading : readings) {
      status.add(1, "watch", reading.name(), "state", reading.status().state().label());
      if (!reading.series().isEmpty()) {
        String help = Objects.requireNonNullElse(reading.help(), "The watch " + reading.name());
        labels.add(reading, all.gauge(reading.metric(), help), lastLabels);
      }
    }
    lastLabels = labels;
  }

  private void addClasses(Families all) {
    Family status = all.gauge("heapside_class_status", "1 for the state of a class's counts");
    Family objects = all.gauge("heapside_class_live_objects", "Live instances at the last scan");
    Family bytes = all.gauge("heapside_class_live_bytes", "The sum of their shallow sizes");
    for (ClassCount type : watches.classCounts()) {
      status.add(1, "class", type.name(), "state", type.status().state().label());
      if (type.isKnown()) {
        objects.add((double) type.count(), "class", type.name());
        bytes.add((double) type.bytes(), "class", type.name());
      }
    }
  }

  private static void addMemory(Families all) {
    Family used = all.gauge("jvm_memory_used_bytes", "Memory in use, garbage included");
    Family committed = all.gauge("jvm_memory_committed_bytes", "Memory that the JVM has taken");
    Family max = all.gauge("jvm_memory_max_bytes", "The most that the heap can grow to");
    used.add((double) HeapUse.used(), "area", "heap");
    committed.add((double) Runtime.getRuntime().totalMemory(), "area", "heap");
    max.add((double) Runtime.getRuntime().maxMemory(), "area", "heap");
    List<Management.Pool> pools = Management.pools();
    List<Management.Pool> others = pools.stream().filter(pool -> !pool.isHeap()).toList();
    if (!others.isEmpty()) {
      used.add(others.stream().mapToDouble(pool -> (double) pool.used()).sum(), "area", "nonheap");
      committed.add(
          others.stream().mapToDouble(pool -> (double) pool.committed()).sum(), "area", "nonheap");
    }
    Family poolUsed = all.gauge("jvm_memory_pool_used_bytes", "A pool's memory in use");
    Family poolMax = all.gauge("jvm_memory_pool_max_bytes", "A pool's limit");
    Family afterGc =
        all.gauge("jvm_memory_pool_collection_used_bytes", "In use after a pool's last collection");
    for (Management.Pool pool : pools) {
      poolUsed.add((double) pool.used(), "pool", pool.name());
      if (pool.max() >= 0) {
        poolMax.add((double) pool.max(), "pool", pool.name());
      }
      if (pool.usedAfterGc() >= 0) {
        afterGc.add((double) pool.usedAfterGc(), "pool", pool.name());
      }
    }
  }

  private static void addCollectors(Families all) {
    SummarySnapshot.Builder collections =
        all.add(
            SummarySnapshot.builder()
                .name("jvm_gc_collection_seconds")
                .help("Time in a collector"));
    for (Management.Collector collector : Management.collectors()) {
      collections.dataPoint(
          SummarySnapshot.SummaryDataPointSnapshot.builder()
              .labels(Labels.of("gc", collector.name()))
              .count(collector.count())
              .sum(seconds(collector.time()))
              .build());
    }
  }

  private void addThreadsAndHealth(Families all) {
    Family threads = all.gauge("jvm_threads_state", "The application's platform threads");
    ThreadCensus.platformStates()
        .forEach((state, count) -> threads.add(count, "state", state.name()));
    Family up = all.gauge("heapside_check_up", "1 if a health check is UP");
    for (Check check : health.ready()) {
      up.add(check.verdict().isUp() ? 1 : 0, "check", check.name());
    }
  }

  private void addScans(Families all) {
    Family ended = all.counter("heapside_scans", "Scans that have ended");
    Family pause =
        all.counter("heapside_scan_pause_seconds", "Time that scans stopped the application");
    Family duration = all.counter("heapside_scan_duration_seconds", "Time that scans took");
    scans
        .byEngine()
        .forEach(
            (engine, work) -> {
              ended.add((double) work.succeeded(), "engine", engine, "outcome", "succeeded");
              ended.add((double) work.failed(), "engine", engine, "outcome", "failed");
              pause.add(seconds(work.pause()), "engine", engine);
              duration.add(seconds(work.duration()), "engine", engine);
            });
    all.counter("heapside_scan_fallbacks", "Requests that fell back to the jvmti engine")
        .add((double) scans.fallbacks());
    Family refusals = all.counter("heapside_scan_refusals", "Requests that got no scan");
    for (ScanTotals.Refusal reason : ScanTotals.Refusal.values()) {
      refusals.add(
          (double) scans.refusals(reason), "reason", reason.name().toLowerCase(Locale.ROOT));
    }
    ScanCost last = watches.lastScan();
    if (last != null) {
      all.gauge(
              "heapside_background_scan_age_seconds", "Since the last good scan for watches began")
          .add(seconds(last.age()));
    }
  }

  private static double seconds(Duration duration) {
    return (double) duration.toNanos() / 1e9;
  }
}
