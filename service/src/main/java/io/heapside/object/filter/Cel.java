package io.heapside.object.filter;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelContainer;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.exceptions.CelOverloadNotFoundException;
import dev.cel.common.exceptions.CelRuntimeException;
import dev.cel.common.types.DefaultTypeProvider;
import dev.cel.common.values.CelValueConverter;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelAsyncEvaluationOptions;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.DefaultDispatcher;
import dev.cel.runtime.Program;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.planner.ProgramPlanner;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * The CEL library, loaded with the first expression. The planner is put together by hand because
 * {@code CelRuntimeFactory} starts protobuf, which reads system properties, asks for a logger of
 * java.util.logging and uses {@code sun.misc.Unsafe}.
 */
final class Cel {
  /**
   * A function of a planned program.
   *
   * @param takesUnknown whether it is called even though an operand is unknown
   */
  record Binding(
      String name, int operands, boolean takesUnknown, Function<Object[], Object> body) {}

  static final int MAX_NESTING = 32;

  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enablePrattParser(true)
          .enableReservedIds(false)
          .enableQuotedIdentifierSyntax(true)
          .maxParseRecursionDepth(MAX_NESTING)
          .build();

  private static final CelParser PARSER =
      CelParserFactory.standardCelParserBuilder()
          .setOptions(OPTIONS)
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .build();

  /** Loaded only by an expression that needs more than a {@link Term}. */
  private static final class Library {
    static final RuntimeEquality EQUALITY =
        RuntimeEquality.create(RuntimeHelpers.create(), OPTIONS);

    static final Map<String, CelFunctionBinding> STANDARD =
        CelStandardFunctions.newBuilder().build().newFunctionBindings(EQUALITY, OPTIONS).stream()
            .collect(
                toUnmodifiableMap(CelFunctionBinding::getOverloadId, each -> each, (a, b) -> a));

    /** Sites return what CEL can use as it is. The default would search each result for more. */
    static final CelValueConverter UNCHANGED =
        new CelValueConverter() {
          @Override
          public Object toRuntimeValue(Object value) {
            return value;
          }

          @Override
          public Object maybeUnwrap(Object value) {
            return value;
          }
        };
  }

  /** The functions that the expansions of macros call on their accumulators. */
  private static final List<String> FOR_MACROS = List.of("@not_strictly_false", "_+_");

  private Cel() {}

  static CelAbstractSyntaxTree parse(String text) throws CelValidationException {
    return PARSER.parse(text).getAst();
  }

  static Term plan(CelAbstractSyntaxTree tree, Collection<Binding> bindings) {
    Program program = program(tree, bindings);
    return () -> {
      try {
        return program.eval();
      } catch (CelEvaluationException e) {
        throw Fault.unexplained();
      }
    };
  }

  // CEL wants immutable functions so that threads can share a program, and none shares this one.
  @SuppressWarnings("Immutable")
  private static Program program(CelAbstractSyntaxTree tree, Collection<Binding> bindings) {
    DefaultDispatcher.Builder functions = DefaultDispatcher.newBuilder();
    for (String name : FOR_MACROS) {
      CelFunctionBinding standard = standard(name);
      functions.addOverload(
          name, name, standard.getArgTypes(), standard.isStrict(), standard.getDefinition());
    }
    for (Binding binding : bindings) {
      ImmutableList<Class<?>> any =
          ImmutableList.copyOf(Collections.nCopies(binding.operands(), Object.class));
      functions.addOverload(
          binding.name(), binding.name(), any, !binding.takesUnknown(), binding.body()::apply);
    }
    try {
      return ProgramPlanner.newPlanner(
              DefaultTypeProvider.getInstance(),
              (type, fields) -> Optional.empty(),
              functions.build(),
              Library.UNCHANGED,
              CelContainer.ofName(""),
              OPTIONS,
              ImmutableSet.of(),
              Library.EQUALITY,
              CelAsyncEvaluationOptions.defaultOptions(),
              null)
          .plan(tree);
    } catch (CelEvaluationException e) {
      throw new IllegalStateException("a translated expression could not be planned", e);
    }
  }

  static boolean isTimeAccessor(String name) {
    return name.startsWith("get") && Library.STANDARD.containsKey(name);
  }

  /** CEL's messages quote the operands, so only its error code is passed on. */
  static Object callStandard(String name, Object[] operands) {
    CelFunctionBinding function = standard(name);
    try {
      return function.getDefinition().apply(operands);
    } catch (CelOverloadNotFoundException e) {
      throw Fault.mismatch(name, operands);
    } catch (CelRuntimeException e) {
      String cause = e.getErrorCode().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      throw new Fault(name.replace("_", "") + " failed (" + cause + ")");
    } catch (CelEvaluationException | RuntimeException e) {
      throw new Fault(name.replace("_", "") + " failed on its operands");
    }
  }

  private static CelFunctionBinding standard(String name) {
    return Objects.requireNonNull(Library.STANDARD.get(name), name);
  }
}
