package io.heapside.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one kind of value is written, in an option and in a request parameter alike. */
public final class Syntax<T> {
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?([a-z%]*)");
  private static final Map<String, Long> NANOS_PER_UNIT =
      Map.of("ms", 1_000_000L, "s", 1_000_000_000L, "m", 60_000_000_000L, "h", 3_600_000_000_000L);

  public static final Syntax<String> TEXT = new Syntax<>("some text", text -> text);
  public static final Syntax<Integer> PORT = integer(0, 65535);
  public static final Syntax<Path> PATH =
      new Syntax<>("a path that the JVM's locale can encode", Path::of);
  public static final Syntax<Pattern> PATTERN =
      new Syntax<>("a regular expression", text -> Pattern.compile(text, Pattern.CASE_INSENSITIVE));
  public static final Syntax<Boolean> BOOLEAN =
      oneOf("true or false", Map.of("true", true, "false", false));

  /** Only zero may go without a unit. The result always fits {@link Duration#toNanos()}. */
  public static final Syntax<Duration> DURATION =
      new Syntax<>("a duration with its unit, such as 500ms, 2s, 1m or 1h", Syntax::duration);

  /** A percentage, as a fraction of one. */
  public static final Syntax<Double> SHARE =
      new Syntax<>("a percentage above 0% and up to 100%, such as 10%", Syntax::share);

  private final String expected;
  private final Function<String, @Nullable T> parser;

  /** The parser refuses by returning null, or with an illegal argument or arithmetic exception. */
  public Syntax(String expected, Function<String, @Nullable T> parser) {
    this.expected = expected;
    this.parser = parser;
  }

  public static Syntax<Integer> integer(int min, int max) {
    return new Syntax<>(
        "a whole number from " + min + " to " + max,
        text -> {
          int value = Integer.parseInt(text);
          return value >= min && value <= max ? value : null;
        });
  }

  /** Above zero, and at most {@code max}, which is written as a duration. */
  public static Syntax<Duration> durationUpTo(String max) {
    Duration longest = DURATION.parse(max).orElseThrow();
    return new Syntax<>(
        "a duration with its unit, such as 500ms or 2m, above zero and up to " + max,
        text ->
            DURATION
                .parse(text)
                .filter(d -> !d.isZero() && d.compareTo(longest) <= 0)
                .orElse(null));
  }

  /** The names of an enum's constants, in any letter case. */
  public static <E extends Enum<E>> Syntax<E> choice(Class<E> type) {
    Map<String, E> values = new LinkedHashMap<>();
    for (E value : type.getEnumConstants()) {
      values.put(value.name().toLowerCase(Locale.ROOT), value);
    }
    return oneOf("one of " + String.join(", ", values.keySet()), values);
  }

  /** Completes the sentence "It must be ...". */
  public String expected() {
    return expected;
  }

  /** Empty if the text is blank or no such value. White space around it is ignored. */
  public Optional<T> parse(String text) {
    try {
      return text.isBlank() ? Optional.empty() : Optional.ofNullable(parser.apply(text.strip()));
    } catch (IllegalArgumentException | ArithmeticException e) {
      return Optional.empty();
    }
  }

  private static <T> Syntax<T> oneOf(String expected, Map<String, T> values) {
    return new Syntax<>(expected, text -> values.get(text.toLowerCase(Locale.ROOT)));
  }

  private static @Nullable Duration duration(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher quantity = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
    Long unit = quantity.matches() ? NANOS_PER_UNIT.get(quantity.group(2)) : null;
    if (unit == null) {
      return null;
    }
    // Not BigDecimal: on JDK 25, loading it fixes the size of the host's common ForkJoinPool.
    double nanos = Double.parseDouble(quantity.group(1)) * unit;
    return nanos < (double) Long.MAX_VALUE ? Duration.ofNanos(Math.round(nanos)) : null;
  }

  private static @Nullable Double share(String text) {
    Matcher quantity = QUANTITY.matcher(text);
    if (!quantity.matches() || !quantity.group(2).equals("%")) {
      return null;
    }
    double share = Double.parseDouble(quantity.group(1)) / 100;
    return share > 0 && share <= 1 ? share : null;
  }
}
