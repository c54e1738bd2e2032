package io.heapside.base;

import java.text.DateFormat;
import java.text.FieldPosition;
import java.text.ParsePosition;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/**
 * What the bundled libraries call in place of the JDK's static methods of the same names, which
 * would change state that is the host's. The build's Packer rewrites the calls.
 */
public final class StandIns {
  private StandIns() {}

  /** The real one starts java.util.logging. Jetty asks it for a VM flag, and can do without. */
  @SuppressWarnings("DoNotCallSuggester") // No source calls it.
  public static MBeanServer getPlatformMBeanServer() {
    throw new UnsupportedOperationException("The platform MBean server is the application's");
  }

  /** Jetty publishes its Git hash this way. */
  public static @Nullable String setProperty(String name, String value) {
    return null;
  }

  /** The real one fixes the default time zone, and writes {@code user.timezone}. */
  public static ZonedDateTime now() {
    return ZonedDateTime.now(ZoneOffset.UTC);
  }

  /** The real one loads every locale's data. Jetty wants the list for Accept-Language alone. */
  public static Locale[] getAvailableLocales() {
    return new Locale[0];
  }

  /**
   * In place of the SimpleDateFormat that Jackson makes as it loads, which would fix the default
   * time zone. Jackson wants it to parse RFC 1123 dates, which no request holds.
   */
  public static final class UnusedDateFormat extends DateFormat {
    public UnusedDateFormat(String pattern, Locale locale) {
      calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), locale);
    }

    @Override
    public StringBuffer format(Date date, StringBuffer text, FieldPosition position) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Date parse(String text, ParsePosition position) {
      throw new UnsupportedOperationException();
    }
  }
}
