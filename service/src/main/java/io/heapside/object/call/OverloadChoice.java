package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.object.call.Fit.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among overloads as javac does (JLS 15.12.2): without boxing, with it, with varargs, and
 * within a phase the most specific. Only if javac would find nothing are literals converted.
 */
final class OverloadChoice {
  private static final int EXPLAINED = 10;

  /**
   * An overload with a fit for each parameter.
   *
   * @param spread whether its last parameter collects the remaining arguments
   */
  record Match(Overload overload, List<Fit> fits, boolean spread, Level level) {
    @Nullable Object[] values() {
      @Nullable Object[] values = new Object[fits.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = fits.get(i).value().get();
      }
      return values;
    }

    private JavaType typeAt(int index) {
      return spread ? overload.spreadParameter(index) : overload.parameters.get(index);
    }

    /** Boxing does not count against one argument; it has decided the phase already. */
    private Level conversionAt(int index) {
      return fits.get(Math.min(index, fits.size() - 1)).level().worse(Level.BOXED);
    }
  }

  private final Converter plain;
  private final Converter converting;

  OverloadChoice(NamedClasses classes) {
    plain = new Converter(classes, false);
    converting = new Converter(classes, true);
  }

  /**
   * @throws Problem 400 if none fits, and 409 if several fit equally well
   */
  Match choose(List<Overload> all, @Nullable String signature, List<Argument> arguments) {
    List<Overload> overloads = signature == null ? all : withSignature(all, signature);
    List<Match> misfits = new ArrayList<>();
    for (Converter converter : List.of(plain, converting)) {
      misfits.clear();
      for (boolean spread : new boolean[] {false, true}) {
        List<Match> matches = new ArrayList<>();
        for (Overload overload : overloads) {
          int count = overload.parameters.size();
          if (spread
              ? overload.isVarargs && arguments.size() >= count - 1
              : arguments.size() == count) {
            Match match = match(overload, arguments, spread, converter);
            (match.level() == Level.NONE ? misfits : matches).add(match);
          }
        }
        if (!spread && matches.stream().anyMatch(match -> match.level() == Level.STRICT)) {
          matches.removeIf(match -> match.level() != Level.STRICT);
        }
        if (!matches.isEmpty()) {
          return mostSpecific(matches, arguments);
        }
      }
    }
    throw noneFits(overloads, misfits, arguments.size());
  }

  private static List<Overload> withSignature(List<Overload> all, String signature) {
    List<Overload> named =
        all.stream().filter(overload -> overload.hasSignature(signature)).toList();
    if (named.isEmpty()) {
      throw listing(Problem.Kind.NOT_FOUND, "No overload has that signature. Give one of", all);
    }
    return named;
  }

  private static Match match(
      Overload overload, List<Argument> arguments, boolean spread, Converter converter) {
    int count = overload.parameters.size();
    List<Fit> fits = new ArrayList<>(count);
    Level level = Level.STRICT;
    for (int i = 0; i < count && level != Level.NONE; i++) {
      Argument argument =
          spread && i == count - 1
              ? new Argument.Elements(arguments.subList(i, arguments.size()))
              : arguments.get(i);
      fits.add(converter.fit(argument, overload.parameters.get(i)));
      level = level.worse(fits.get(i).level());
    }
    return new Match(overload, fits, spread, level);
  }

  private static Match mostSpecific(List<Match> matches, List<Argument> arguments) {
    if (matches.size() == 1) {
      return matches.get(0);
    }
    List<Match> best =
        matches.stream()
            .filter(
                a ->
                    matches.stream()
                        .noneMatch(b -> isAsGood(b, a, arguments) && !isAsGood(a, b, arguments)))
            .toList();
    if (best.size() != 1) {
      throw listing(
          Problem.Kind.CONFLICT,
          "The call is ambiguous. Set signature to one of",
          (best.isEmpty() ? matches : best).stream().map(Match::overload).toList());
    }
    return best.get(0);
  }

  private static boolean isAsGood(Match a, Match b, List<Argument> arguments) {
    int count = Math.max(arguments.size(), Math.max(a.fits().size(), b.fits().size()));
    for (int i = 0; i < count; i++) {
      int order = a.conversionAt(i).compareTo(b.conversionAt(i));
      boolean isArray = i < arguments.size() && arguments.get(i) instanceof Argument.Elements;
      if (order > 0 || (order == 0 && !isAsSpecific(a.typeAt(i), b.typeAt(i), isArray))) {
        return false;
      }
    }
    return true;
  }

  /** A JSON array is an array rather than a list, and an int[] rather than a long[]. */
  private static boolean isAsSpecific(JavaType a, JavaType b, boolean isArray) {
    JavaType inA = a.component();
    JavaType inB = b.component();
    if (isArray && inA != null) {
      return inB == null || isAsSpecific(inA, inB, true);
    }
    return a.isSubtypeOf(b);
  }

  private static Problem noneFits(List<Overload> overloads, List<Match> misfits, int count) {
    if (misfits.isEmpty()) {
      return listing(
          Problem.Kind.BAD_REQUEST,
          "No overload takes " + count + (count == 1 ? " argument" : " arguments") + ". There are",
          overloads);
    }
    String faults =
        misfits.stream()
            .limit(EXPLAINED)
            .map(
                m ->
                    "For %s, argument %d %s."
                        .formatted(
                            m.overload().signature,
                            m.fits().size(),
                            m.fits().get(m.fits().size() - 1).fault()))
            .collect(Collectors.joining(" "));
    return new Problem(Problem.Kind.BAD_REQUEST, faults).with("candidates", signatures(overloads));
  }

  private static Problem listing(Problem.Kind kind, String lead, List<Overload> overloads) {
    List<String> signatures = signatures(overloads);
    return new Problem(kind, lead + ": " + String.join("; ", signatures) + ".")
        .with("candidates", signatures);
  }

  private static List<String> signatures(List<Overload> overloads) {
    return overloads.stream().map(overload -> overload.signature).toList();
  }
}
