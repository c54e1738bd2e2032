package io.heapside.monitor.watch;

import io.heapside.base.Problem;
import io.heapside.config.Section;
import io.heapside.config.Syntax;
import io.heapside.jni.Threads;
import io.heapside.monitor.watch.Status.State;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.Expression;
import io.heapside.object.filter.Fault;
import io.heapside.object.model.ObjectModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a watch or a condition that pass its {@code where}, and all its expressions. They
 * are evaluated as for the read token, so masks apply.
 */
final class Subjects {
  /** Processor time, so that a pause of the whole JVM does not count. */
  private static final long MAX_CPU_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int OBJECTS_BETWEEN_CLOCKS = 16;

  private final Section section;
  private final ObjectModel model;
  private final Target target;
  private final List<Expression> expressions = new ArrayList<>();
  private final @Nullable Expression where;
  private volatile Source.@Nullable Found checked;

  Subjects(Section section, ObjectModel model) {
    this.section = section;
    this.model = model;
    target = Target.of(section);
    where = compile("where");
  }

  Target target() {
    return target;
  }

  /** Null if the section has no such member. */
  @Nullable Expression compile(String key) {
    Section member = section.members().get(key);
    return member == null ? null : compile(key, member);
  }

  Expression compile(String name, Section member) {
    try {
      Expression expression = Expression.compile(name, member.as(name, Syntax.TEXT));
      expressions.add(expression);
      return expression;
    } catch (Problem problem) {
      throw member.fault(problem.detail().replaceFirst("\\.$", ""));
    }
  }

  /** For one pass. It turns a fault into a {@link Problem} that names the expression. */
  <T> Function<Object, T> bind(Expression expression, BiFunction<Evaluator, Object, T> use) {
    Evaluator evaluator = expression.evaluator(model, false);
    return object -> {
      try {
        return use.apply(evaluator, object);
      } catch (Fault fault) {
        throw fault.toProblem(expression.parameter());
      }
    };
  }

  /** The visitor throws a {@link Problem} for an object that it has no answer for. */
  Status forEach(Source source, Consumer<Object> visitor) {
    Source.Found found = source.found();
    if (found.status().state().compareTo(State.PENDING) >= 0) {
      return found.status();
    }
    try {
      checkFields(found);
      return found.status().orWorse(visit(source.objects(found, model.reader(false)), visitor));
    } catch (Problem mistake) {
      return Status.failed(mistake.detail());
    }
  }

  /** Finds a misspelt field even while there is no instance. */
  @SuppressWarnings("ReferenceEquality")
  private void checkFields(Source.Found found) {
    if (checked != found && target.staticField() == null) {
      Expression.checkFields(expressions, found.classes(), target.subclasses());
      checked = found;
    }
  }

  private Status visit(List<Object> objects, Consumer<Object> visitor) {
    Function<Object, Boolean> passes = where == null ? any -> true : bind(where, Evaluator::test);
    long deadline = Threads.cpuNanos(Thread.currentThread()) + MAX_CPU_NANOS;
    int visited = 0;
    int failures = 0;
    String cause = null;
    for (Object object : objects) {
      if (++visited % OBJECTS_BETWEEN_CLOCKS == 0
          && Threads.cpuNanos(Thread.currentThread()) > deadline) {
        return Status.failed("It takes over a second of processor time. Simplify its expressions.");
      }
      try {
        if (passes.apply(object)) {
          visitor.accept(object);
        }
      } catch (Problem problem) {
        failures++;
        cause = problem.detail();
      }
    }
    if (failures == 0) {
      expressions.forEach(Expression::checkMeaning);
      return Status.OK;
    }
    return failures == visited
        ? Status.failed(cause)
        : new Status(
            State.INCOMPLETE, "For %d of %d objects, %s".formatted(failures, visited, cause));
  }
}
