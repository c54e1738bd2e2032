package io.heapside.query;

import io.heapside.base.Entropy;
import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The results that have further pages. A result is a fixed list of weak references, and a cursor is
 * its random name and a place in it, so a page can be fetched again and never shifts.
 */
public final class Cursors implements AutoCloseable {
  private static final Duration LIFETIME = Duration.ofMinutes(5);
  private static final int SWEEPS_PER_LIFETIME = 10;
  private static final int MAX_RESULTS = 100;
  private static final int MAX_ROWS = 150_000;
  private static final Pattern CURSOR = Pattern.compile("([0-9a-f]{32})-([0-9]{1,6})");

  /** A result and a place in it. */
  public static final class Place {
    private final Result result;
    private final int offset;

    private Place(Result result, int offset) {
      this.result = result;
      this.offset = offset;
    }

    /** Those of the request that made the result. */
    public Map<String, String> parameters() {
      return result.parameters;
    }

    public RowPage page(int limit) {
      int end = Math.min(offset + limit, result.rows.size());
      List<Object> alive = new ArrayList<>();
      List<Long> retained = new ArrayList<>();
      for (int i = offset; i < end; i++) {
        Object row = result.rows.get(i).get();
        if (row != null) {
          alive.add(row);
          retained.add(result.retained == null ? 0 : result.retained.get(i));
        }
      }
      boolean more = end < result.rows.size();
      return new RowPage(
          result.totals.alsoMissing(end - offset - alive.size()),
          offset,
          alive,
          more || result.capped,
          more ? result.name + "-" + end : null,
          result.retained == null ? null : retained);
    }
  }

  private record Result(
      String name,
      Totals totals,
      List<WeakReference<Object>> rows,
      @Nullable List<Long> retained,
      boolean capped,
      boolean admin,
      Map<String, String> parameters) {}

  private record Use(Result result, long at) {}

  private final Map<String, Use> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
  private final ScheduledThreadPoolExecutor sweeper =
      new ScheduledThreadPoolExecutor(1, SidecarThread.factory("cursors"));
  private final Duration lifetime;
  private boolean sweepIsDue;

  Cursors() {
    this(LIFETIME);
  }

  Cursors(Duration lifetime) {
    this.lifetime = lifetime;
    sweeper.setKeepAliveTime(lifetime.toNanos() / SWEEPS_PER_LIFETIME, TimeUnit.NANOSECONDS);
    sweeper.allowCoreThreadTimeOut(true);
  }

  /**
   * The first page. The rest is kept if there is any.
   *
   * @param capped whether there are more matches than rows
   */
  RowPage open(
      Question question,
      Totals totals,
      List<Object> rows,
      @Nullable List<Long> retained,
      boolean capped,
      Map<String, String> parameters) {
    if (rows.size() <= question.limit()) {
      return new RowPage(totals, 0, rows, capped, null, retained);
    }
    String name = newName();
    List<WeakReference<Object>> weak = rows.stream().map(WeakReference<Object>::new).toList();
    keep(new Result(name, totals, weak, retained, capped, question.admin(), parameters));
    List<Object> first = List.copyOf(rows.subList(0, question.limit()));
    return new RowPage(totals, 0, first, true, name + "-" + first.size(), retained);
  }

  /**
   * The place that a cursor names.
   *
   * @throws Problem 400 for what is no cursor, 410 for one that has expired, and 403 for the admin
   *     token's in other hands, since its rows and their order may depend on masked values
   */
  public synchronized Place find(String cursor, boolean admin) {
    Matcher parts = CURSOR.matcher(cursor.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw notACursor();
    }
    Result result = resultOf(parts.group(1));
    if (result == null) {
      throw new Problem(
          Problem.Kind.GONE,
          "The cursor has been unused for %d minutes, or newer results have taken its room. Query again."
              .formatted(lifetime.toMinutes()));
    }
    if (result.admin() && !admin) {
      throw new Problem(
          Problem.Kind.FORBIDDEN,
          "The cursor was made with the admin token. Use that, or query again.");
    }
    int offset = Integer.parseInt(parts.group(2));
    if (offset >= result.rows().size()) {
      throw notACursor();
    }
    leastRecentFirst.put(result.name(), new Use(result, System.nanoTime()));
    return new Place(result, offset);
  }

  private static String newName() {
    try {
      return Entropy.hex(16);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Result resultOf(String name) {
    Use use = leastRecentFirst.get(name);
    return use == null ? null : use.result();
  }

  private synchronized void keep(Result result) {
    leastRecentFirst.put(result.name(), new Use(result, System.nanoTime()));
    long rows = leastRecentFirst.values().stream().mapToLong(u -> u.result().rows().size()).sum();
    Iterator<Use> oldest = leastRecentFirst.values().iterator();
    while (rows > MAX_ROWS || leastRecentFirst.size() > MAX_RESULTS) {
      rows -= oldest.next().result().rows().size();
      oldest.remove();
    }
    sweepLater();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void sweepLater() {
    if (!sweepIsDue && !leastRecentFirst.isEmpty()) {
      sweeper.schedule(this::sweep, lifetime.toNanos() / SWEEPS_PER_LIFETIME, TimeUnit.NANOSECONDS);
      sweepIsDue = true;
    }
  }

  private synchronized void sweep() {
    leastRecentFirst.values().removeIf(use -> System.nanoTime() - use.at() > lifetime.toNanos());
    sweepIsDue = false;
    sweepLater();
  }

  private static Problem notACursor() {
    return new Problem(
            Problem.Kind.BAD_REQUEST, "That is no cursor. Pass a reply's nextCursor as it is.")
        .with("parameter", "cursor");
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
  }
}
