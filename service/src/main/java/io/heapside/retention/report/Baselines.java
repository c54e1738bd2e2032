package io.heapside.retention.report;

import io.heapside.base.Problem;
import io.heapside.retention.Inquiry;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** The last few censuses, as numbers only. Each takes under a megabyte. */
public final class Baselines {
  private static final int KEPT = 8;
  private static final int MAX_CLASSES = 20_000;
  private static final int MAX_HOLDINGS = 10_000;

  /** What a caller is told of a baseline. */
  public record Info(String id, String taken, long objects, long bytes) {}

  /** One to compare with. */
  public static final class Baseline {
    final Info info;
    final Ledger classes;
    final Ledger holdings;

    private Baseline(Info info, Census census) {
      this.info = info;
      classes = new Ledger(census.classes, MAX_CLASSES, census::className);
      holdings = new Ledger(census.holdings, MAX_HOLDINGS, census::holdingName);
    }
  }

  private final Deque<Baseline> kept = new ArrayDeque<>();

  /** The oldest makes room. An id is the time, so one from an earlier run never matches. */
  public Info take(Inquiry inquiry) {
    Census census = new Census(inquiry);
    Info info =
        new Info(
            "b" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX),
            Instant.now().minus(inquiry.cost().age()).toString(),
            census.classes.totalCount(),
            census.classes.totalBytes());
    Baseline baseline = new Baseline(info, census);
    synchronized (kept) {
      kept.addFirst(baseline);
      if (kept.size() > KEPT) {
        kept.removeLast();
      }
    }
    return info;
  }

  /** The newest first. */
  public List<Info> all() {
    synchronized (kept) {
      return kept.stream().map(baseline -> baseline.info).toList();
    }
  }

  /** By id, or {@code latest}. */
  public Baseline find(String id) {
    synchronized (kept) {
      return kept.stream()
          .filter(each -> id.equalsIgnoreCase("latest") || id.equalsIgnoreCase(each.info.id()))
          .findFirst()
          .orElseThrow(this::notFound);
    }
  }

  private Problem notFound() {
    String ids = all().stream().map(Info::id).collect(Collectors.joining(", "));
    return new Problem(
        Problem.Kind.NOT_FOUND,
        "There is no such baseline. Take one with POST /heap/baselines; the last %d are kept%s."
            .formatted(KEPT, ids.isEmpty() ? "" : ": " + ids));
  }
}
