package io.heapside.monitor;

import io.heapside.monitor.Families.Family;
import io.heapside.monitor.watch.Reading;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The labels of one scrape's watches, checked and sorted. The client library takes longer over that
 * than the expressions take, and most watches have the same series from one scrape to the next.
 */
final class WatchLabels {
  /** Up to about 2 MiB of the longest values. */
  private static final int MAX_KEPT_VALUES = 4_000;

  /** The series at {@code index} in a reading, with the values that its labels were made from. */
  private record Place(int index, List<String> values, Labels labels) {}

  private final Map<String, List<Place>> byWatch = new HashMap<>();
  private int keptValues;

  /** Adds the reading's series to its gauge. {@code last} is only read, so scrapes may share it. */
  void add(Reading reading, Family gauge, WatchLabels last) {
    List<Reading.Series> series = reading.series();
    List<Place> places = last.byWatch.get(reading.name());
    if (places == null || !fit(places, series)) {
      places = placesOf(reading);
    }
    for (Place place : places) {
      gauge.add(series.get(place.index()).value(), place.labels());
    }
    keptValues += series.size() * reading.labelNames().size();
    if (keptValues <= MAX_KEPT_VALUES) {
      byWatch.put(reading.name(), places);
    }
  }

  private static boolean fit(List<Place> places, List<Reading.Series> series) {
    return places.size() == series.size()
        && places.stream().allMatch(at -> at.values().equals(series.get(at.index()).labels()));
  }

  private static List<Place> placesOf(Reading reading) {
    return IntStream.range(0, reading.series().size())
        .mapToObj(
            index -> {
              List<String> values = reading.series().get(index).labels();
              return new Place(index, values, Labels.of(reading.labelNames(), values));
            })
        .sorted(Comparator.comparing(Place::labels))
        .toList();
  }
}
