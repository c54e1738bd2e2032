package io.heapside.object.call.apps;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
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
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** A field of each kind of scalar. A blank one is filled over HTTP with what a sample shows. */
@SuppressWarnings({"JavaUtilDate", "unused"})
public final class Echo {
  static final Echo SAMPLE = new Echo(true);
  static final Echo BLANK = new Echo(false);

  private boolean flag;
  private byte b;
  private short s;
  private char c;
  private char surrogate;
  private int i;
  private long beyond;
  private float f;
  private float nan;
  private double tiny;
  private double negativeZero;
  private Double infinite;
  private Long boxed;
  private String text;
  private String halfPair;
  private StringBuilder builder;
  private BigInteger huge;
  private BigDecimal price;
  private UUID uuid;
  private Locale locale;
  private Locale script;
  private Locale root;
  private Currency currency;
  private Pattern pattern;
  private Date date;
  private Timestamp timestamp;
  private URI uri;
  private File file;
  private Path path;
  private Class<?> type;
  private AtomicLong atomic;
  private OptionalLong optional;
  private DayOfWeek day;
  private Instant instant;
  private Duration duration;
  private Period period;
  private ZoneId zone;
  private ZonedDateTime zoned;
  private OffsetDateTime offset;
  private OffsetTime offsetTime;
  private LocalDateTime local;
  private LocalDate localDate;
  private LocalTime localTime;
  private Year year;
  private YearMonth yearMonth;
  private MonthDay monthDay;

  private Echo(boolean filled) {
    if (!filled) {
      return;
    }
    flag = true;
    b = -128;
    s = -32768;
    c = 'é';
    surrogate = '\ud800';
    i = Integer.MIN_VALUE;
    beyond = (1L << 53) + 1;
    f = 0.1f;
    nan = Float.NaN;
    tiny = Double.MIN_VALUE;
    negativeZero = -0.0;
    infinite = Double.NEGATIVE_INFINITY;
    boxed = 7L;
    text = "a\0\uD83D\uDE00";
    halfPair = "\ud800";
    builder = new StringBuilder("b");
    huge = BigInteger.TEN.pow(40);
    price = new BigDecimal("19.90");
    uuid = new UUID(1, 2);
    locale = Locale.UK;
    script = Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec");
    root = Locale.ROOT;
    currency = Currency.getInstance("EUR");
    pattern = Pattern.compile("a+");
    date = new Date(1234);
    timestamp = Timestamp.from(Instant.ofEpochSecond(5, 6));
    uri = URI.create("a://b/c");
    file = new File("/a");
    path = Path.of("/b");
    type = int[].class;
    atomic = new AtomicLong(Long.MAX_VALUE);
    optional = OptionalLong.of(4);
    day = DayOfWeek.FRIDAY;
    instant = Instant.MAX;
    duration = Duration.ofNanos(-1);
    period = Period.of(1, 2, 3);
    zone = ZoneId.of("Asia/Tokyo");
    zoned = Instant.EPOCH.atZone(zone);
    offset = zoned.toOffsetDateTime();
    offsetTime = offset.toOffsetTime();
    local = LocalDateTime.MAX;
    localDate = LocalDate.MIN;
    localTime = LocalTime.NOON;
    year = Year.of(12);
    yearMonth = YearMonth.of(12345, 6);
    monthDay = MonthDay.of(2, 29);
  }

  /** The fields in which the two differ, by core reflection. */
  static List<String> differences() throws IllegalAccessException {
    List<String> names = new java.util.ArrayList<>();
    for (var field : Echo.class.getDeclaredFields()) {
      if (!String.valueOf(field.get(SAMPLE)).equals(String.valueOf(field.get(BLANK)))) {
        names.add(field.getName());
      }
    }
    return names;
  }
}
