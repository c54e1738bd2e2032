package io.heapside.bench.report;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Measurements of one thing, in ascending order. */
public record Samples(List<Double> values, String unit) {
  public Samples {
    values = values.stream().sorted().toList();
  }

  /** Leaves out NaN, which stands for a figure that a tool does not give. */
  public static <T> Samples of(Collection<T> trials, ToDoubleFunction<T> figure, String unit) {
    return new Samples(
        trials.stream().map(figure::applyAsDouble).filter(v -> !v.isNaN()).toList(), unit);
  }

  public double median() {
    return (values.get(values.size() / 2) + values.get((values.size() - 1) / 2)) / 2;
  }

  /** The median, and the least and the greatest in brackets. */
  @Override
  public String toString() {
    if (values.isEmpty()) {
      return "";
    }
    String median = (format(median()) + " " + unit).strip();
    return values.size() == 1
        ? median
        : "%s (%s to %s)"
            .formatted(median, format(values.get(0)), format(values.get(values.size() - 1)));
  }

  public static String format(double value) {
    double size = Math.abs(value);
    int decimals = size >= 100 || size == 0 ? 0 : size >= 1 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
