package io.heapside.monitor.watch;

import io.heapside.base.Problem;
import io.heapside.config.Section;
import io.heapside.config.Syntax;
import io.heapside.monitor.watch.Status.State;
import io.heapside.object.filter.Expression;
import io.heapside.object.model.ObjectModel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One gauge. Each reading evaluates its expressions on the live objects, and stops nothing. */
final class Watch {
  static final Syntax<String> NAME =
      new Syntax<>(
          "lower-case words joined by _, such as queue_length, and not end in _total, _count, _sum, _bucket, _created or _info, which Prometheus reserves",
          text ->
              text.matches("[a-z][a-z0-9_]{0,99}")
                      && !("_" + text).matches(".*_(total|count|sum|bucket|created|info)")
                  ? text
                  : null);

  private static final List<String> KEYS =
      Stream.concat(
              Target.KEYS.stream(),
              Stream.of(
                  "name",
                  "help",
                  "where",
                  "value",
                  "labels",
                  "aggregate",
                  "maxSeries",
                  "publicLabels"))
          .toList();
  private static final int MAX_LABELS = 8;
  private static final String OTHER = "(other)";

  private final String name;
  private final String origin;
  private final @Nullable String help;
  private final Subjects subjects;
  private final @Nullable Expression value;
  private final Map<String, Expression> labels = new LinkedHashMap<>();
  private final Aggregate aggregate;
  private final boolean isPerObject;
  private final int maxSeries;
  private final boolean hasPublicLabels;
  private final LabelText labelText;
  private final Source source;

  /** Throws a SetupException for a bad definition, which then causes no scan. */
  Watch(String name, Section section, ObjectModel model, Finder finder, LabelText labelText) {
    section.allowOnly(KEYS);
    this.name = name;
    this.labelText = labelText;
    origin = section.origin();
    help = section.get("help", Syntax.TEXT).orElse(null);
    maxSeries = section.get("maxSeries", Syntax.integer(1, 1000)).orElse(100);
    hasPublicLabels = section.get("publicLabels", Syntax.BOOLEAN).orElse(false);
    Aggregate given = section.get("aggregate", Syntax.choice(Aggregate.class)).orElse(null);
    aggregate = given == null ? Aggregate.SUM : given;
    subjects = new Subjects(section, model);
    boolean isStatic = subjects.target().staticField() != null;
    Expression written = subjects.compile("value");
    if (written == null && aggregate != Aggregate.COUNT && !isStatic) {
      throw section.fault("'value' is missing. Add it, or 'aggregate: count'");
    }
    value =
        written == null && aggregate != Aggregate.COUNT
            ? Expression.compile("value", "this")
            : written;
    Section labelled = section.members().get("labels");
    if (labelled != null) {
      labelled.members().forEach(this::addLabel);
    }
    isPerObject = given == null && labels.isEmpty() && !isStatic;
    source = finder.sourceOf(subjects.target());
  }

  private void addLabel(String label, Section member) {
    if (!label.matches("[a-z][a-z0-9_]{0,99}") || label.matches("le|quantile|job|instance")) {
      throw member.fault(
          "the label '%s' must be lower-case words joined by _, and not le, quantile, job or instance"
              .formatted(label));
    } else if (labels.size() == MAX_LABELS) {
      throw member.fault("there are more than " + MAX_LABELS + " labels. Give fewer");
    }
    labels.put(label, subjects.compile("label " + label, member));
  }

  /**
   * @param showsText whether the caller may see text from the heap
   * @param ids names an object that has a series to itself
   */
  Reading read(boolean showsText, Function<Object, String> ids) {
    Function<Object, Optional<Double>> number =
        value == null
            ? any -> Optional.of(1.0)
            : subjects.bind(
                value, (e, object) -> Optional.ofNullable(e.scalar(object)).map(Watch::numberOf));
    List<Function<Object, String>> keys = new ArrayList<>();
    for (Expression label : labels.values()) {
      keys.add(
          subjects.bind(
              label, (e, object) -> labelText.of(e, object, showsText || hasPublicLabels)));
    }
    Map<List<String>, DoubleSummaryStatistics> groups = new LinkedHashMap<>();
    if (isPerObject) {
      keys.add(object -> groups.size() < maxSeries ? ids.apply(object) : OTHER);
    }
    List<String> other = Collections.nCopies(keys.size(), OTHER);
    Status status =
        subjects.forEach(
            source,
            object -> {
              Double measured = number.apply(object).orElse(null);
              if (measured != null) {
                List<String> key = labelsOf(object, keys);
                boolean fits = groups.size() < maxSeries || groups.containsKey(key);
                groups
                    .computeIfAbsent(fits ? key : other, k -> new DoubleSummaryStatistics())
                    .accept(measured);
              }
            });
    if (groups.size() > maxSeries) {
      String detail =
          "There are more than %d series, so the rest are joined as %s. Raise maxSeries, or use coarser labels."
              .formatted(maxSeries, OTHER);
      status = status.orWorse(new Status(State.CAPPED, detail));
    } else if (keys.isEmpty()
        && aggregate.isDefinedForNone()
        && subjects.target().staticField() == null) {
      groups.putIfAbsent(List.of(), new DoubleSummaryStatistics());
    }
    if (isPerObject && status.state() == State.INCOMPLETE) {
      groups.remove(other);
    } else if (!status.coversAll()) {
      groups.clear();
    }
    List<Reading.Series> series = new ArrayList<>();
    groups.forEach((key, values) -> series.add(new Reading.Series(key, aggregate.of(values))));
    List<String> labelNames = isPerObject ? List.of("object") : List.copyOf(labels.keySet());
    return new Reading(name, origin, status, help, labelNames, series);
  }

  private static List<String> labelsOf(Object object, List<Function<Object, String>> keys) {
    String[] values = new String[keys.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = keys.get(i).apply(object);
    }
    return List.of(values);
  }

  private static double numberOf(Object scalar) {
    if (scalar instanceof Number number) {
      return number.doubleValue();
    } else if (scalar instanceof Boolean holds) {
      return holds ? 1.0 : 0.0;
    } else if (scalar instanceof Duration span) {
      return (double) span.toSeconds() + span.toNanosPart() / 1e9;
    } else if (scalar instanceof Instant time) {
      return (double) time.getEpochSecond() + time.getNano() / 1e9;
    }
    throw new Problem(
        Problem.Kind.BAD_REQUEST,
        "value gives text, and a gauge needs a number. Make it a label, or compare it with ==.");
  }
}
