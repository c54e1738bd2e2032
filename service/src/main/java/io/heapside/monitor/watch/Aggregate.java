package io.heapside.monitor.watch;

import java.util.DoubleSummaryStatistics;

/** How the values of the objects that share a series become one. */
enum Aggregate {
  SUM,
  COUNT,
  MIN,
  MAX,
  AVG;

  double of(DoubleSummaryStatistics values) {
    return switch (this) {
      case SUM -> values.getSum();
      case COUNT -> (double) values.getCount();
      case MIN -> values.getMin();
      case MAX -> values.getMax();
      case AVG -> values.getAverage();
    };
  }

  boolean isDefinedForNone() {
    return this == SUM || this == COUNT;
  }
}
