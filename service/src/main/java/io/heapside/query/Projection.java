package io.heapside.query;

import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.Expression;
import io.heapside.object.filter.Fault;
import io.heapside.object.model.ObjectModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions that a caller wants shown for each row, in place of all its fields. */
public final class Projection {
  private final List<Expression> columns;
  private final List<Evaluator> evaluators;
  private final Patience patience;

  public Projection(List<Expression> columns, ObjectModel model, boolean admin, Patience patience) {
    this.columns = columns;
    this.patience = patience;
    evaluators = columns.stream().map(column -> column.evaluator(model, admin)).toList();
  }

  public List<String> names() {
    return columns.stream().map(Expression::text).toList();
  }

  /** As {@link Evaluator#value}, or the {@link Fault} if there is no answer. */
  public @Nullable Object cell(Object row, int column) {
    patience.check();
    try {
      return evaluators.get(column).value(row);
    } catch (Fault fault) {
      return fault;
    }
  }

  /** Refuses a column that suits none of the rows, while the reply can still be a 400. */
  public void check(List<Object> rows) {
    for (int column = 0; column < columns.size(); column++) {
      Failures failures = new Failures(columns.get(column));
      for (Object row : rows) {
        if (cell(row, column) instanceof Fault fault && !fault.isMasked()) {
          failures.add(fault);
        }
      }
      failures.refuseIfAll(rows.size());
    }
  }
}
