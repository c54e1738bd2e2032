package io.heapside.object.call;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the JDK's value types from JSON scalars, in the spellings that summaries give them. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
final class Literals {
  /** The time to read a number grows faster than its length. */
  private static final int MAX_DIGITS = 10_000;

  private static final Set<String> SPECIAL = Set.of("NaN", "Infinity", "-Infinity", "-0.0");

  /** What {@link Locale#toString} gives: language, country, variant, script and extensions. */
  private static final Pattern LOCALE =
      Pattern.compile("([a-z]*)_?([A-Z0-9]*)_?([^#-]*?)(?:_?#([A-Z][a-z]{3})?[_-]?(.*))?");

  private record Parser(String expected, Function<Object, Object> parse) {}

  private static final Map<String, Parser> PARSERS = new HashMap<>();

  static {
    add(range(Byte.MIN_VALUE), v -> decimal(v).byteValueExact(), "byte java.lang.Byte");
    add(range(Short.MIN_VALUE), v -> decimal(v).shortValueExact(), "short java.lang.Short");
    add(range(Integer.MIN_VALUE), Literals::toInt, "int java.lang.Integer");
    add(range(Long.MIN_VALUE), Literals::toLong, "long java.lang.Long");
    add("a number in the range of a float", Literals::toFloat, "float java.lang.Float");
    add("a number in the range of a double", Literals::toDouble, "double java.lang.Double");
    add("one UTF-16 unit, or its number", Literals::toChar, "char java.lang.Character");
    add("a whole number", v -> whole(decimal(v)), "java.math.BigInteger");
    add("a number", Literals::decimal, "java.math.BigDecimal");

    String atomic = "java.util.concurrent.atomic.";
    add("true or false", v -> new AtomicBoolean((Boolean) v), atomic + "AtomicBoolean");
    add("an int", v -> new AtomicInteger(toInt(v)), atomic + "AtomicInteger");
    add("a long", v -> new AtomicLong(toLong(v)), atomic + "AtomicLong");
    add("a long", Literals::longAdder, atomic + "LongAdder");
    add("a double", Literals::doubleAdder, atomic + "DoubleAdder");
    add("an int", v -> OptionalInt.of(toInt(v)), "java.util.OptionalInt");
    add("a long", v -> OptionalLong.of(toLong(v)), "java.util.OptionalLong");
    add("a double", v -> OptionalDouble.of(toDouble(v)), "java.util.OptionalDouble");

    text("char[]", "abc", String::toCharArray);
    text("java.lang.StringBuilder", "abc", StringBuilder::new);
    text("java.lang.StringBuffer", "abc", StringBuffer::new);
    text("java.io.File", "/var/log", File::new);
    text("java.nio.file.Path", "/var/log", Path::of);
    text("java.nio.charset.Charset", "UTF-8", Charset::forName);
    text("java.net.URI", "https://example.org/", URI::create);
    text("java.util.UUID", "123e4567-e89b-12d3-a456-426614174000", UUID::fromString);
    text("java.util.Locale", "en_GB", Literals::locale);
    text("java.util.Currency", "EUR", Currency::getInstance);
    text("java.util.regex.Pattern", "[a-z]+", Pattern::compile);

    String instant = "2030-01-31T09:30:00Z";
    text("java.util.Date", instant, t -> new Date(millis(t)));
    text("java.sql.Date", instant, t -> new java.sql.Date(millis(t)));
    text("java.sql.Time", instant, t -> new Time(millis(t)));
    text("java.sql.Timestamp", instant, t -> Timestamp.from(Instant.parse(t)));
    text("java.time.Instant", instant, Instant::parse);
    text("java.time.OffsetDateTime", instant, OffsetDateTime::parse);
    text("java.time.ZonedDateTime", instant, ZonedDateTime::parse);
    text("java.time.Duration", "PT1M30S", Duration::parse);
    text("java.time.Period", "P1M2D", Period::parse);
    text("java.time.LocalDate", "2030-01-31", LocalDate::parse);
    text("java.time.LocalTime", "09:30", LocalTime::parse);
    text("java.time.LocalDateTime", "2030-01-31T09:30", LocalDateTime::parse);
    text("java.time.OffsetTime", "09:30+01:00", OffsetTime::parse);
    add("a year", v -> Year.of(toInt(v)), "java.time.Year");
    // Its toString leaves out the plus that its parser wants before five digits.
    text(
        "java.time.YearMonth", "2030-01", t -> YearMonth.parse(t.replaceFirst("^(?=\\d{5})", "+")));
    text("java.time.MonthDay", "--01-31", MonthDay::parse);
    text("java.time.ZoneOffset", "+01:00", ZoneOffset::of);
    text("java.time.ZoneId", "Europe/Paris", ZoneId::of);
  }

  private Literals() {}

  /** Null if the type is none of these. */
  static @Nullable Fit parse(Object literal, String typeName) {
    Parser parser = PARSERS.get(typeName);
    if (parser == null) {
      return null;
    }
    try {
      Object value = parser.parse().apply(literal);
      return Fit.of(value instanceof Float ? Fit.Level.ROUNDED : Fit.Level.CONVERTED, () -> value);
    } catch (RuntimeException refused) {
      return Fit.none("is no " + typeName + ", which takes " + parser.expected());
    }
  }

  /** Null if the number would become infinite, or zero. */
  static @Nullable Double asDouble(BigDecimal number) {
    double value = Double.parseDouble(number.toString());
    return isInRange(value, number) ? value : null;
  }

  private static void add(String expected, Function<Object, Object> parse, String typeNames) {
    for (String name : typeNames.split(" ", -1)) {
      PARSERS.put(name, new Parser(expected, parse));
    }
  }

  private static void text(String typeName, String example, Function<String, Object> parse) {
    add("a string such as \"" + example + "\"", value -> parse.apply((String) value), typeName);
  }

  private static String range(long min) {
    return "a whole number from " + min + " to " + ~min;
  }

  private static BigDecimal decimal(Object literal) {
    String text = literal.toString();
    require(text.length() <= MAX_DIGITS);
    return new BigDecimal(text);
  }

  private static BigInteger whole(BigDecimal number) {
    long digits = (long) number.precision() - number.scale();
    require(number.signum() == 0 || (digits > 0 && digits <= MAX_DIGITS));
    return number.signum() == 0 ? BigInteger.ZERO : number.toBigIntegerExact();
  }

  private static int toInt(Object literal) {
    return decimal(literal).intValueExact();
  }

  private static long toLong(Object literal) {
    return decimal(literal).longValueExact();
  }

  private static double toDouble(Object literal) {
    return SPECIAL.contains(literal.toString())
        ? Double.parseDouble(literal.toString())
        : Objects.requireNonNull(asDouble(decimal(literal)));
  }

  private static float toFloat(Object literal) {
    float value = Float.parseFloat(literal.toString());
    require(SPECIAL.contains(literal.toString()) || isInRange(value, decimal(literal)));
    return value;
  }

  private static boolean isInRange(double rounded, BigDecimal exact) {
    return Double.isFinite(rounded) && (rounded != 0 || exact.signum() == 0);
  }

  private static char toChar(Object literal) {
    if (literal instanceof String text) {
      require(text.length() == 1);
      return text.charAt(0);
    }
    int unit = toInt(literal);
    require(unit == (char) unit);
    return (char) unit;
  }

  private static LongAdder longAdder(Object literal) {
    LongAdder adder = new LongAdder();
    adder.add(toLong(literal));
    return adder;
  }

  private static DoubleAdder doubleAdder(Object literal) {
    DoubleAdder adder = new DoubleAdder();
    adder.add(toDouble(literal));
    return adder;
  }

  private static long millis(String instant) {
    return Instant.parse(instant).toEpochMilli();
  }

  @SuppressWarnings("deprecation") // Locale.of came with JDK 19.
  private static Locale locale(String text) {
    require(text.length() < 200);
    Matcher parts = LOCALE.matcher(text);
    if (!parts.matches()) {
      return new Locale.Builder().setLanguageTag(text).build();
    }
    Locale plain = new Locale(parts.group(1), parts.group(2), parts.group(3));
    if (plain.toString().equals(text)) {
      return plain;
    }
    String extensions = Objects.requireNonNull(parts.group(5));
    String tag =
        new Locale.Builder().setLocale(plain).setScript(parts.group(4)).build().toLanguageTag();
    return new Locale.Builder()
        .setLanguageTag(extensions.isEmpty() ? tag : tag + "-" + extensions)
        .build();
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
  }
}
