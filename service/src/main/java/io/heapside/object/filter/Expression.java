package io.heapside.object.filter;

import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import io.heapside.object.model.ObjectModel;
import java.util.List;

/**
 * A compiled expression; docs/queries.md gives the language. Safe for many threads. It holds no
 * class or object of the application.
 *
 * <pre>{@code
 * Expression busy = Expression.compile("where", "size(queue) > 100");
 * boolean matches = busy.evaluator(model, false).test(pool);
 * }</pre>
 */
public final class Expression {
  private static final int LONGEST = 4096;
  private static final int MOST_IN_A_LIST = 50;

  /** To load CEL, and for what one evaluation may build. */
  private static final long ROOM = 8 * HeapUse.MIB;

  private final String parameter;
  private final String text;
  private final Translation translation;

  private Expression(String parameter, String text, Translation translation) {
    this.parameter = parameter;
    this.text = text;
    this.translation = translation;
  }

  /**
   * Parses the text, loading CEL if this is its first use.
   *
   * @param parameter what errors call the expression, such as "where"
   * @throws Problem 400 for bad syntax, an assignment or a call
   */
  public static Expression compile(String parameter, String text) {
    checkLength(parameter, text);
    HeapUse.requireRoom(ROOM);
    try {
      return new Expression(
          parameter, text.strip(), new Translation(Cel.parse(Spelling.escapeNames(text))));
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().get(0);
      throw bad(
          parameter,
          "is not a CEL expression, near character %d: %s. Compare with ==, join with && or ||, and"
                  .formatted(issue.getSourceLocation().getColumn() + 1, issue.getMessage())
              + " quote text, as in name == 'Ada' && age > 30. Nothing can be assigned."
              + (parameter.equals("orderBy") ? " To sort downwards, add order=desc." : ""));
    } catch (Fault refusal) {
      throw refusal.toProblem(parameter);
    }
  }

  /** Expressions with commas between them. Blank and repeated ones are left out. */
  public static List<Expression> compileList(String parameter, String text) {
    checkLength(parameter, text);
    List<String> parts =
        Spelling.split(text).stream().filter(p -> !p.isEmpty()).distinct().toList();
    if (parts.size() > MOST_IN_A_LIST) {
      throw bad(parameter, "lists more than " + MOST_IN_A_LIST + " expressions. Give fewer.");
    }
    return parts.stream().map(part -> compile(parameter, part)).toList();
  }

  /**
   * Refuses a field that no instance of the classes can have, as far as declarations tell.
   *
   * @throws Problem 400 with the real {@code fields}
   */
  public static void checkFields(List<Expression> all, List<Class<?>> types, boolean subclasses) {
    DeclaredNames names = new DeclaredNames();
    for (Expression expression : all) {
      for (List<Translation.Step> path : expression.translation.paths) {
        Problem unknown = names.check(path, types, subclasses);
        if (unknown != null) {
          throw expression.blamed(unknown);
        }
      }
    }
  }

  /**
   * Call it after evaluating. Refuses a field that no object so far had, and an equality that has
   * met only kinds that cannot be equal. Either would otherwise pass for no match.
   *
   * @throws Problem 400
   */
  public void checkMeaning() {
    for (Doubt doubt : translation.doubts) {
      Problem mistake = doubt.remaining();
      if (mistake != null) {
        throw blamed(mistake);
      }
    }
  }

  /** For one thread. {@code now()} is the time of this call. */
  public Evaluator evaluator(ObjectModel model, boolean admin) {
    return new Evaluator(translation, model, admin);
  }

  /** The distinct chains of names that it follows from the object, as in {@code owner.name}. */
  public List<List<String>> chains() {
    return translation.paths.stream()
        .map(path -> path.stream().map(Translation.Step::name).toList())
        .distinct()
        .toList();
  }

  public String parameter() {
    return parameter;
  }

  public String text() {
    return text;
  }

  private Problem blamed(Problem cause) {
    Problem problem = bad(parameter, "has a mistake. " + cause.detail());
    cause.extensions().forEach(problem::with);
    return problem;
  }

  private static void checkLength(String parameter, String text) {
    if (text.length() > LONGEST) {
      throw bad(parameter, "is longer than " + LONGEST + " characters. Shorten it.");
    }
  }

  private static Problem bad(String parameter, String fault) {
    return new Problem(Problem.Kind.BAD_REQUEST, parameter + " " + fault)
        .with("parameter", parameter);
  }
}
