package io.heapside.object.filter;

import static io.heapside.object.filter.Operands.UNKNOWN;

import com.google.common.collect.ImmutableList;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.CelCall;
import dev.cel.common.ast.CelExpr.CelComprehension;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed expression in which every name, operator and function has become a {@link Site}. CEL
 * keeps the constants, the logic and the macros. Refuses by throwing a {@link Fault}.
 */
final class Translation {
  record BoundSite(String name, int operands, boolean takesUnknown, Site site) {}

  /** One name in a chain of fields from the object itself. */
  record Step(String name, Doubt doubt) {}

  /** These give a Boolean or unknown, whatever their operands. */
  private static final Set<String> CONDITIONS =
      Set.of(
          "_&&_ _||_ !_ _==_ _!=_ _<_ _<=_ _>_ _>=_ @in contains startsWith endsWith".split(" "));

  /** What building a list costs on top of its elements. */
  private static final int STEPS_PER_LIST = 10;

  final List<BoundSite> sites = new ArrayList<>();
  final List<Doubt> doubts = new ArrayList<>();
  final List<List<Step>> paths = new ArrayList<>();
  final CelAbstractSyntaxTree tree;

  private final Deque<String> variables = new ArrayDeque<>();
  private int steps;

  Translation(CelAbstractSyntaxTree parsed) {
    tree = CelAbstractSyntaxTree.newParsedAst(translate(parsed.getExpr()), parsed.getSource());
  }

  private CelExpr translate(CelExpr node) {
    steps++;
    List<String> path = pathOf(node);
    if (path != null) {
      return fromRoot(node, path);
    }
    return switch (node.getKind()) {
      case IDENT -> node;
      case CONSTANT -> constant(node);
      case SELECT -> select(node);
      case CALL -> call(node);
      case LIST -> list(node);
      case COMPREHENSION -> macro(node);
      default -> throw new Fault("it builds a map or an object, and only lists can be built");
    };
  }

  /** The names in a chain such as {@code cart.owner.name}; null for anything else. */
  private @Nullable List<String> pathOf(CelExpr node) {
    if (node.getKind() == Kind.IDENT && !variables.contains(node.ident().name())) {
      return List.of(Spelling.unescape(node.ident().name()));
    }
    boolean selects = node.getKind() == Kind.SELECT && !node.select().testOnly();
    List<String> before = selects ? pathOf(node.select().operand()) : null;
    return before == null
        ? null
        : Stream.concat(before.stream(), Stream.of(Spelling.unescape(node.select().field())))
            .toList();
  }

  private CelExpr fromRoot(CelExpr node, List<String> names) {
    boolean explicit = names.get(0).equals("this");
    List<Step> path =
        names.stream().skip(explicit ? 1 : 0).map(name -> new Step(name, doubt())).toList();
    paths.add(path);
    steps += path.size();
    Step[] chain = path.toArray(Step[]::new);
    return site(
        node,
        (scope, none) -> {
          Object value = scope.root;
          for (int i = 0; i < chain.length; i++) {
            value =
                i == 0 && !explicit
                    ? Members.ofRoot(scope, chain[i].name(), chain[i].doubt())
                    : Members.select(scope, value, chain[i].name(), chain[i].doubt());
          }
          return value;
        });
  }

  private static CelExpr constant(CelExpr node) {
    CelConstant.Kind kind = node.constant().getKind();
    if (kind == CelConstant.Kind.BYTES_VALUE || kind == CelConstant.Kind.UINT64_VALUE) {
      throw new Fault("Java has no unsigned numbers or byte strings; leave out the u or the b");
    }
    return node;
  }

  private CelExpr select(CelExpr node) {
    String name = Spelling.unescape(node.select().field());
    Doubt doubt = doubt();
    Site site =
        node.select().testOnly()
            // Asking whether a field exists is no mistake if it never does.
            ? (scope, x) -> Members.has(scope, x[0], name, new Doubt(true))
            : (scope, x) -> Members.select(scope, x[0], name, doubt);
    return site(node, site, translate(node.select().operand()));
  }

  private CelExpr call(CelExpr node) {
    CelCall call = node.call();
    String name = call.function();
    List<CelExpr> operands = Stream.concat(call.target().stream(), call.args().stream()).toList();
    if (name.equals("_&&_") || name.equals("_||_")) {
      return kept(node, condition(operands.get(0)), condition(operands.get(1)));
    } else if (name.equals("_?_:_")) {
      CelExpr test = condition(operands.get(0));
      return kept(
          node,
          isAccumulator(operands.get(2)) ? skippingNull(test) : test,
          translate(operands.get(1)),
          translate(operands.get(2)));
    } else if (name.equals("@not_strictly_false")
        || (name.equals("_+_") && isAccumulator(operands.get(0)))) {
      return kept(node, translated(operands));
    } else if (name.equals("matches") && operands.size() == 2) {
      Site matches = Functions.onPlain(new Matches(text(operands.get(1))));
      return site(node, matches, translate(operands.get(0)));
    }
    Site site = Functions.find(name, operands.size(), doubt());
    if (site == null) {
      throw new Fault(
          "%s() is no function that it may use in this form, and no method is ever called. Name fields, and use %s"
              .formatted(Spelling.unescape(name), Functions.LISTED));
    }
    if ((name.equals("timestamp") || name.equals("duration")) && isText(operands.get(0))) {
      Object time = Cel.callStandard(name, new Object[] {text(operands.get(0))});
      return site(node, (scope, none) -> time);
    }
    return site(node, site, translated(operands));
  }

  private CelExpr condition(CelExpr node) {
    CelExpr translated = translate(node);
    return CONDITIONS.contains(node.callOrDefault().function()) || isAccumulator(node)
        ? translated
        : site(node, (scope, x) -> Functions.condition(scope, x[0]), translated);
  }

  /** In {@code filter} and {@code exists_one}, an element with a null part-way is left out. */
  private CelExpr skippingNull(CelExpr test) {
    return bind(
        test,
        true,
        (scope, x) -> x[0] instanceof Boolean ? x[0] : scope.fault == null ? false : UNKNOWN,
        test);
  }

  private CelExpr list(CelExpr node) {
    steps += STEPS_PER_LIST;
    ImmutableList<CelExpr> elements = ImmutableList.copyOf(translated(node.list().elements()));
    return CelExpr.ofList(node.id(), elements, ImmutableList.of());
  }

  /** The whole loop is paid for before it starts, by the size of its body. */
  private CelExpr macro(CelExpr node) {
    CelComprehension loop = node.comprehension();
    CelExpr range = translate(loop.iterRange());
    int before = steps;
    variables.push(loop.accuVar());
    CelExpr result = translate(loop.result());
    variables.push(loop.iterVar());
    CelExpr condition = translate(loop.loopCondition());
    CelExpr step = translate(loop.loopStep());
    variables.pop();
    variables.pop();
    int stepsEach = steps - before;
    Site elements = Functions.onPlain((scope, x) -> Members.elements(scope, x[0], stepsEach));
    return CelExpr.ofComprehension(
        node.id(),
        loop.iterVar(),
        site(node, elements, range),
        loop.accuVar(),
        loop.accuInit(),
        condition,
        step,
        result);
  }

  /** Macros name their accumulator with a character that a caller cannot write. */
  private static boolean isAccumulator(CelExpr node) {
    return node.identOrDefault().name().startsWith("@");
  }

  private static boolean isText(CelExpr node) {
    return node.getKind() == Kind.CONSTANT
        && node.constant().getKind() == CelConstant.Kind.STRING_VALUE;
  }

  private static String text(CelExpr node) {
    if (!isText(node)) {
      throw new Fault("matches takes its pattern as quoted text");
    }
    return node.constant().stringValue();
  }

  private CelExpr[] translated(List<CelExpr> nodes) {
    return nodes.stream().map(this::translate).toArray(CelExpr[]::new);
  }

  private Doubt doubt() {
    Doubt doubt = new Doubt(false);
    doubts.add(doubt);
    return doubt;
  }

  private static CelExpr kept(CelExpr node, CelExpr... operands) {
    return CelExpr.ofCall(node.id(), node.call().function(), ImmutableList.copyOf(operands));
  }

  private CelExpr site(CelExpr node, Site site, CelExpr... operands) {
    return bind(node, false, site, operands);
  }

  private CelExpr bind(CelExpr node, boolean takesUnknown, Site site, CelExpr... operands) {
    String name = "site" + sites.size();
    sites.add(new BoundSite(name, operands.length, takesUnknown, site));
    return CelExpr.ofCall(node.id(), name, ImmutableList.copyOf(operands));
  }
}
