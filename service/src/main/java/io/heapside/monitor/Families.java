package io.heapside.monitor;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.List;

/**
 * The metric families of one scrape, in the Prometheus client's data model. The client's registry
 * and instruments are not used, since they would read the host's Prometheus settings.
 */
final class Families {
  /** One metric, to which series are added. */
  interface Family {
    void add(double value, Labels labels);

    /** The labels are names and values in turn. */
    default void add(double value, String... labels) {
      add(value, Labels.of(labels));
    }
  }

  private final List<MetricSnapshot.Builder<?>> builders = new ArrayList<>();

  Family gauge(String name, String help) {
    GaugeSnapshot.Builder gauge = add(GaugeSnapshot.builder().name(name).help(help));
    return (value, labels) -> gauge.dataPoint(new GaugeDataPointSnapshot(value, labels, null));
  }

  /** The writer appends {@code _total} to the name. */
  Family counter(String name, String help) {
    CounterSnapshot.Builder counter = add(CounterSnapshot.builder().name(name).help(help));
    return (value, labels) ->
        counter.dataPoint(new CounterDataPointSnapshot(value, labels, null, 0));
  }

  <B extends MetricSnapshot.Builder<B>> B add(B builder) {
    builders.add(builder);
    return builder;
  }

  MetricSnapshots build() {
    return new MetricSnapshots(
        builders.stream().<MetricSnapshot>map(MetricSnapshot.Builder::build).toList());
  }
}
