package io.heapside.object.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The JDK classes that stand for one value. Only the exact class counts, since a subclass can
 * override anything. A method is called only where it caches nothing in the object.
 */
final class Scalars {
  interface Reader {
    /** Null if this instance has no scalar form. */
    @Nullable Object read(Walk walk, Object object);
  }

  /** About 4,900 digits. The time to print a number grows faster than its length. */
  private static final int MAX_MAGNITUDE_INTS = 512;

  private static final Set<String> TEXT =
      Set.of(
          "[B",
          "[C",
          "java.lang.String",
          "java.lang.StringBuilder",
          "java.lang.StringBuffer",
          "java.lang.ProcessEnvironment$Variable",
          "java.lang.ProcessEnvironment$Value");

  private static final Map<String, Reader> READERS = new HashMap<>();

  static {
    add(
        (walk, o) -> o,
        "java.lang.",
        "String Boolean Character Byte Short Integer Long Float Double");
    add(BuilderText::of, "java.lang.", "StringBuilder StringBuffer");
    add((walk, o) -> ((Class<?>) o).getTypeName(), "java.lang.", "Class");
    add((walk, o) -> walk.peek(o, "str"), "java.lang.ProcessEnvironment$", "Variable Value");
    add(Scalars::bigInteger, "java.math.", "BigInteger");
    add(Scalars::bigDecimal, "java.math.", "BigDecimal");
    add(Scalars::printed, "java.util.", "UUID Locale Currency regex.Pattern");
    add(
        Scalars::printed,
        "java.time.",
        "Instant Duration Period LocalDate LocalTime LocalDateTime OffsetTime OffsetDateTime"
            + " ZonedDateTime Year YearMonth MonthDay ZoneOffset ZoneRegion");
    add(Scalars::date, "java.", "util.Date sql.Date sql.Time sql.Timestamp");
    add(Scalars::uri, "java.net.", "URI");
    add((walk, o) -> walk.peek(o, "path"), "java.io.", "File");
    add(
        (walk, o) -> walk.peek(o, "path") instanceof byte[] path ? new String(path, UTF_8) : null,
        "sun.nio.fs.",
        "UnixPath");
    String atomic = "java.util.concurrent.atomic.";
    add((walk, o) -> walk.peek(o, "value"), atomic, "AtomicInteger AtomicLong");
    add((walk, o) -> walk.number(o, "value") != 0, atomic, "AtomicBoolean");
    add((walk, o) -> ((LongAdder) o).sum(), atomic, "LongAdder");
    add((walk, o) -> ((DoubleAdder) o).sum(), atomic, "DoubleAdder");
    add(
        (walk, o) -> walk.flag(o, "isPresent") ? walk.peek(o, "value") : null,
        "java.util.",
        "OptionalInt OptionalLong OptionalDouble");
  }

  private Scalars() {}

  static @Nullable Reader readerFor(Class<?> type) {
    if (Enum.class.isAssignableFrom(type)) {
      return (walk, constant) -> ((Enum<?>) constant).name();
    }
    return JdkClasses.contains(type) ? READERS.get(type.getName()) : null;
  }

  /** Whether instances are what a password would be kept in. */
  static boolean isText(Class<?> type) {
    return TEXT.contains(type.getName());
  }

  private static void add(Reader reader, String prefix, String names) {
    for (String name : names.split(" ", -1)) {
      READERS.put(prefix + name, reader);
    }
  }

  /** A scan can find an object whose constructor has not yet set its fields. */
  private static @Nullable String printed(Walk walk, Object value) {
    try {
      return value.toString();
    } catch (RuntimeException halfBuilt) {
      return null;
    }
  }

  /** A copy, because a BigInteger caches what its methods work out. */
  private static @Nullable BigInteger bigInteger(Walk walk, @Nullable Object number) {
    return number instanceof BigInteger exact
            && exact.getClass() == BigInteger.class
            && walk.peek(exact, "mag") instanceof int[] magnitude
            && magnitude.length <= MAX_MAGNITUDE_INTS
        ? exact.negate().negate()
        : null;
  }

  private static @Nullable BigDecimal bigDecimal(Walk walk, Object number) {
    long compact = walk.number(number, "intCompact");
    BigInteger unscaled =
        compact == Long.MIN_VALUE
            ? bigInteger(walk, walk.peek(number, "intVal"))
            : BigInteger.valueOf(compact);
    return unscaled == null ? null : new BigDecimal(unscaled, (int) walk.number(number, "scale"));
  }

  /** After a deprecated setter, the time is known only once the date has normalized itself. */
  private static @Nullable String date(Walk walk, Object date) {
    Object calendar = walk.peek(date, "cdate");
    if (calendar != null && !walk.flag(calendar, "normalized")) {
      return null;
    }
    long nanos = walk.has(date, "nanos") ? walk.number(date, "nanos") : 0;
    return Instant.ofEpochMilli(walk.number(date, "fastTime")).plusNanos(nanos).toString();
  }

  private static String uri(Walk walk, Object uri) {
    if (walk.peek(uri, "string") instanceof String whole) {
      return whole;
    }
    String rest =
        walk.peek(uri, "path") instanceof String path
            ? part("//", walk.peek(uri, "authority"), "")
                + path
                + part("?", walk.peek(uri, "query"), "")
            : part("", walk.peek(uri, "schemeSpecificPart"), "");
    return part("", walk.peek(uri, "scheme"), ":")
        + rest
        + part("#", walk.peek(uri, "fragment"), "");
  }

  private static String part(String before, @Nullable Object part, String after) {
    return part instanceof String text ? before + text + after : "";
  }
}
