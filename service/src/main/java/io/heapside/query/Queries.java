package io.heapside.query;

import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import io.heapside.heap.Heap;
import io.heapside.heap.Instances;
import io.heapside.heap.ScanOptions;
import io.heapside.heap.scan.Selection;
import io.heapside.object.model.ObjectModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Answers questions about instances. Each call blocks until it has its answer, or is refused. */
public final class Queries implements AutoCloseable {
  /** A result holds this many pages, but no fewer and no more rows than the two bounds. */
  private static final int PAGES = 100;

  private static final int FEWEST_ROWS = 10_000;
  private static final int MOST_ROWS = 100_000;

  private static final int MAX_RUNNING = 3;
  private static final int MAX_HELPERS = 2;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final Heap heap;
  private final ObjectModel model;
  private final Cursors cursors = new Cursors();
  private final Semaphore running = new Semaphore(MAX_RUNNING, true);
  private final ThreadPoolExecutor helpers;

  public Queries(Heap heap, ObjectModel model) {
    this.heap = heap;
    this.model = model;
    int threads =
        Math.max(1, Math.min(MAX_HELPERS, Runtime.getRuntime().availableProcessors() - 1));
    helpers =
        new ThreadPoolExecutor(
            threads,
            threads,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            SidecarThread.factory("filter"));
    helpers.allowCoreThreadTimeOut(true);
  }

  public Cursors cursors() {
    return cursors;
  }

  /**
   * The first page of the matches, sorted by the question's key.
   *
   * @param parameters kept with the result, for the requests that come with its cursor
   */
  public RowPage list(Question question, ScanOptions options, Map<String, String> parameters) {
    int capacity = rowsToKeep(question.limit());
    if (question.where() == null && question.key() == null) {
      return listAny(question, capacity, options, parameters);
    }
    FirstRows rows = new FirstRows(capacity, question.descending());
    Totals totals = sift(question, rows, options);
    return cursors.open(question, totals, rows.sorted(), null, rows.hasDropped(), parameters);
  }

  /**
   * The same, with retained sizes.
   *
   * @param source gives a selection's instances; of too many, those that come first by size
   * @param bySize whether to sort by retained size, in a question that has no key
   */
  public RowPage listWeighed(
      Question question,
      Function<Selection, WeighedInstances> source,
      boolean bySize,
      ScanOptions options,
      Map<String, String> parameters) {
    int capacity = rowsToKeep(question.limit());
    boolean all = question.where() != null || question.key() != null;
    WeighedInstances instances = source.apply(selection(question, all ? Selection.ALL : capacity));
    FirstRows rows =
        new FirstRows(capacity, question.descending(), bySize ? instances::retainedAt : null);
    Totals totals =
        new Sieve(question, model, rows, helpers, new Patience(options.callerLeft()))
            .run(instances);
    if (!all) {
      long count = totals.count();
      totals =
          new Totals(count, totals.bytes(), count, totals.missing(), 0, null, totals.cost(), false);
    }
    if (instances.isByPosition()) {
      totals = totals.identifiedByPosition();
    }
    List<Long> retained = rows.positions().stream().map(instances::retainedAt).toList();
    boolean capped = rows.hasDropped() || totals.matched() > capacity;
    return cursors.open(question, totals, rows.sorted(), retained, capped, parameters);
  }

  /** Fewer as the heap fills, down to the first page alone. */
  private static int rowsToKeep(int limit) {
    if (limit == 0 || !HeapUse.hasRoom(4 * HeapUse.MIB)) {
      return limit;
    }
    int most = HeapUse.hasRoom(32 * HeapUse.MIB) ? MOST_ROWS : FEWEST_ROWS;
    return Math.max(FEWEST_ROWS, Math.min(most, PAGES * limit));
  }

  /** The matches counted by the question's key. */
  public GroupPage group(Question question, ScanOptions options) {
    Groups groups = new Groups();
    return groups.page(sift(question, groups, options), question.limit(), question.descending());
  }

  /** With nothing to evaluate, only the rows that the result can hold are fetched. */
  private RowPage listAny(
      Question question, int capacity, ScanOptions options, Map<String, String> parameters) {
    try (Instances instances = heap.instances(selection(question, capacity), options)) {
      List<Object> rows = new ArrayList<>();
      long missing = instances.forEach(rows::add);
      long count = instances.count();
      boolean capped = count > capacity;
      if (capped) {
        // The rows are a sample in any case, so only the first page can be short.
        missing = Math.max(0, question.limit() - rows.size());
      }
      Totals totals =
          new Totals(count, instances.bytes(), count, missing, 0, null, instances.cost(), false);
      return cursors.open(question, totals, rows, null, capped, parameters);
    }
  }

  private Totals sift(Question question, Sink sink, ScanOptions options) {
    awaitTurn();
    try (Instances instances = heap.instances(selection(question, Selection.ALL), options)) {
      return new Sieve(question, model, sink, helpers, new Patience(options.callerLeft()))
          .run(instances);
    } finally {
      running.release();
    }
  }

  private void awaitTurn() {
    try {
      if (running.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Problem(
            Problem.Kind.TOO_MANY_REQUESTS,
            MAX_RUNNING + " queries with expressions are running already. Try again shortly.")
        .with(Problem.RETRY_AFTER_SECONDS, 5);
  }

  public static Selection selection(Question question, long wanted) {
    Selection named = new Selection(question.classes(), question.subclasses(), wanted);
    return question.anyLoader() ? named.withNamesakes() : named;
  }

  @Override
  public void close() {
    helpers.shutdown();
    cursors.close();
  }
}
