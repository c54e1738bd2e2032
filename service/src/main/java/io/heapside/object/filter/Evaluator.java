package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.NULL;

import dev.cel.runtime.CelUnknownSet;
import io.heapside.object.model.ObjectModel;
import io.heapside.object.model.ReadLimitReached;
import io.heapside.object.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one expression on one object after another, on one thread. For a {@code Class}, names
 * are its static fields. An object counts as reached under no name unless it is given as a {@link
 * Value}. Every method throws a {@link Fault} where there is no answer.
 */
public final class Evaluator {
  private static final int LONGEST_KEY = 10_000;

  private final ObjectModel model;
  private final boolean admin;
  private final Scope scope;
  private final Term whole;

  Evaluator(Translation translation, ObjectModel model, boolean admin) {
    this.model = model;
    this.admin = admin;
    scope = new Scope(model.reader(admin, Scope.STEPS));
    Map<String, Cel.Binding> sites = new HashMap<>();
    for (Translation.BoundSite site : translation.sites) {
      sites.put(site.name(), bind(site));
    }
    Term direct = Term.of(translation.tree.getExpr(), sites);
    whole = direct != null ? direct : Cel.plan(translation.tree, sites.values());
  }

  /** Whether the condition holds. With a null part-way along a path that matters, it does not. */
  public boolean test(Object object) {
    Object result = run(object);
    return result instanceof Boolean holds
        ? holds
        : Functions.condition(scope, result).equals(true);
  }

  /**
   * The result, to count by: null, a Boolean, Long, Double, BigDecimal, String, Instant or
   * Duration, or a {@link Value} for any other object.
   */
  public @Nullable Object key(Object object) {
    Object plain = Operands.plain(scope, run(object));
    if (plain instanceof List) {
      throw new Fault("it gives a list; join texts with +, or take size()");
    } else if (plain instanceof String text && text.length() > LONGEST_KEY) {
      throw new Fault("it gives text of more than " + LONGEST_KEY + " characters; take its size()");
    }
    return NULL.equals(plain) ? null : plain;
  }

  /** As {@link #key}, but never a Value, so that {@link ScalarOrder} can compare it. */
  public @Nullable Object scalar(Object object) {
    Object key = key(object);
    if (key instanceof Value) {
      throw new Fault("it gives " + Operands.kindOf(key) + "; take one of its fields, or size()");
    }
    return key;
  }

  /**
   * The result, to show: null, a {@link Value} for whatever the heap holds, or a scalar or a List
   * that the expression has built.
   */
  public @Nullable Object value(Object object) {
    Object result = run(object);
    return NULL.equals(result) ? null : result;
  }

  /** Whether an element of a List that an expression has built is the literal null. */
  public static boolean isNull(Object element) {
    return NULL.equals(element);
  }

  private Object run(Object object) {
    Object result = runOnce(object);
    if (scope.isOutOfReads) {
      // Earlier objects may have used up the reader, and each is owed a whole allowance.
      scope.reader = model.reader(admin, Scope.STEPS);
      result = runOnce(object);
    }
    if (!(result instanceof CelUnknownSet)) {
      return result;
    } else if (scope.fault != null) {
      throw scope.fault;
    }
    return NULL;
  }

  private Object runOnce(Object object) {
    scope.enter(object);
    try {
      return whole.evaluate();
    } finally {
      scope.leave();
    }
  }

  private Cel.Binding bind(Translation.BoundSite bound) {
    Site site = bound.site();
    return new Cel.Binding(
        bound.name(), bound.operands(), bound.takesUnknown(), operands -> apply(site, operands));
  }

  private Object apply(Site site, Object[] operands) {
    try {
      return site.apply(scope, operands);
    } catch (Fault fault) {
      return scope.failed(fault);
    } catch (ReadLimitReached e) {
      scope.isOutOfReads = true;
      return scope.failed(Fault.tooCostly());
    } catch (RuntimeException e) {
      // Left to CEL, it would give way to an unknown beside it, and so pass for no match.
      return scope.failed(Fault.unexplained());
    }
  }
}
