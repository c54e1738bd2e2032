package io.heapside.monitor.watch;

import io.heapside.config.Section;
import io.heapside.config.Syntax;
import io.heapside.monitor.health.Verdict;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.Expression;
import io.heapside.object.model.ObjectModel;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A readiness check: it is UP only if its condition is known to hold for every matching object. */
final class Condition implements Supplier<Verdict> {
  private enum IfNone {
    UP,
    DOWN
  }

  private static final List<String> KEYS =
      Stream.concat(Target.KEYS.stream(), Stream.of("name", "where", "condition", "ifNone"))
          .toList();

  private final Subjects subjects;
  private final Expression condition;
  private final IfNone ifNone;
  private final Finder finder;
  private final Source source;

  /** Throws a SetupException for a bad definition, which then causes no scan. */
  Condition(Section section, ObjectModel model, Finder finder) {
    section.allowOnly(KEYS);
    this.finder = finder;
    ifNone = section.get("ifNone", Syntax.choice(IfNone.class)).orElse(IfNone.DOWN);
    subjects = new Subjects(section, model);
    Expression written = subjects.compile("condition");
    if (written == null) {
      throw section.fault("'condition' is missing. Add it");
    }
    condition = written;
    source = finder.sourceOf(subjects.target());
  }

  @Override
  public Verdict get() {
    Function<Object, Boolean> holds = subjects.bind(condition, Evaluator::test);
    IntSummaryStatistics failing = new IntSummaryStatistics();
    Status status = subjects.forEach(source, object -> failing.accept(holds.apply(object) ? 0 : 1));
    Verdict verdict = new Verdict(true, status.detail());
    if (!status.coversAll()) {
      verdict = new Verdict(false, status.detail());
    } else if (failing.getSum() > 0) {
      verdict =
          Verdict.down(
              "The condition is false for %d of %d objects."
                  .formatted(failing.getSum(), failing.getCount()));
    } else if (failing.getCount() == 0 && ifNone == IfNone.DOWN) {
      verdict = Verdict.down("No object matches. If that is healthy, add 'ifNone: up'.");
    }
    // Newer instances would not mend a mistake.
    if (!verdict.isUp() && status.state() != Status.State.FAILED) {
      finder.hurry();
    }
    return verdict;
  }
}
