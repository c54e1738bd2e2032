package io.heapside.query;

import io.heapside.heap.Instances;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.filter.Expression;
import io.heapside.object.filter.Fault;
import io.heapside.object.model.FieldLookahead;
import io.heapside.object.model.ObjectModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs one question's expressions over all its instances. The request's thread fetches them in
 * batches, hands those to helpers, and takes one itself whenever the helpers have enough.
 */
final class Sieve {
  private static final int BATCH = 1024;
  private static final int BATCHES_HANDED_OUT = 8;
  private static final int OBJECTS_BETWEEN_CHECKS = 16;
  private static final int CHAINS_AHEAD = 2;

  private record Batch(List<Object> objects, long first) {}

  private final Question question;
  private final ObjectModel model;
  private final Sink sink;
  private final Executor helpers;
  private final Patience patience;

  private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();
  private final Queue<Batch> handedOut = new ConcurrentLinkedQueue<>();
  private final Semaphore handOuts = new Semaphore(BATCHES_HANDED_OUT);
  private final AtomicReference<@Nullable Throwable> stop = new AtomicReference<>();
  private List<Object> batch = new ArrayList<>(BATCH);
  private long fetched;

  Sieve(Question question, ObjectModel model, Sink sink, Executor helpers, Patience patience) {
    this.question = question;
    this.model = model;
    this.sink = sink;
    this.helpers = helpers;
    this.patience = patience;
  }

  /** Refuses if an expression has an answer for no object, or is a mistake for all. */
  Totals run(Instances instances) {
    long missing;
    try {
      missing = instances.forEach(this::add);
      work(batch, fetched);
    } catch (RuntimeException | Error e) {
      stop.compareAndSet(null, e);
      throw e;
    } finally {
      while (workOnHandedOut()) {
        // The helpers serve all queries, and may be busy with a slow one for a long time.
      }
      handOuts.acquireUninterruptibly(BATCHES_HANDED_OUT);
    }
    throwIfStopped();
    long matched = 0;
    Failures where = new Failures(question.where());
    Failures key = new Failures(question.key());
    for (Worker worker : idle) {
      matched += worker.matched;
      where.add(worker.whereFailures);
      key.add(worker.keyFailures);
    }
    where.refuseIfAll(fetched + batch.size());
    key.refuseIfAll(matched);
    return new Totals(
        instances.count(),
        instances.bytes(),
        matched,
        missing,
        where.count() + key.count(),
        where.count() > 0 ? where.describe() : key.describe(),
        instances.cost(),
        false);
  }

  private void add(Object object) {
    batch.add(object);
    if (batch.size() < BATCH) {
      return;
    }
    List<Object> full = batch;
    long first = fetched;
    batch = new ArrayList<>(BATCH);
    fetched += BATCH;
    patience.check();
    if (handOuts.tryAcquire()) {
      handedOut.add(new Batch(full, first));
      helpers.execute(this::workOnHandedOut);
    } else {
      work(full, first);
    }
    throwIfStopped();
  }

  /** Returns whether a batch was waiting. */
  private boolean workOnHandedOut() {
    Batch next = handedOut.poll();
    if (next == null) {
      return false;
    }
    try {
      work(next.objects(), next.first());
    } catch (RuntimeException | Error e) {
      stop.compareAndSet(null, e);
    } finally {
      handOuts.release();
    }
    return true;
  }

  private void work(List<Object> objects, long first) {
    Worker taken = idle.poll();
    Worker worker = taken == null ? new Worker() : taken;
    for (int i = 0; i < objects.size() && stop.get() == null; i++) {
      if (i % OBJECTS_BETWEEN_CHECKS == 0) {
        patience.check();
      }
      if (i % FieldLookahead.OBJECTS == 0) {
        worker.lookahead.run(objects, i);
      }
      worker.examine(objects.get(i), first + i);
    }
    idle.add(worker);
  }

  private void throwIfStopped() {
    Throwable cause = stop.get();
    if (cause instanceof Error error) {
      throw error;
    } else if (cause instanceof RuntimeException failure) {
      throw failure;
    }
  }

  /** The first few chains of fields in the expression that runs on every instance. */
  private static List<List<String>> chainsOf(Question question) {
    Expression first = question.where() != null ? question.where() : question.key();
    return first == null ? List.of() : first.chains().stream().limit(CHAINS_AHEAD).toList();
  }

  /** What one thread at a time evaluates with and counts in. */
  private final class Worker {
    final @Nullable Evaluator where = evaluatorOf(question.where());
    final @Nullable Evaluator key = evaluatorOf(question.key());
    final Failures whereFailures = new Failures(question.where());
    final Failures keyFailures = new Failures(question.key());
    final FieldLookahead lookahead = new FieldLookahead(model, chainsOf(question));
    long matched;

    void examine(Object object, long position) {
      try {
        if (where != null && !where.test(object)) {
          return;
        }
      } catch (Fault fault) {
        whereFailures.add(fault);
        return;
      }
      matched++;
      try {
        sink.accept(object, key, position);
      } catch (Fault fault) {
        keyFailures.add(fault);
      }
    }

    private @Nullable Evaluator evaluatorOf(@Nullable Expression expression) {
      return expression == null ? null : expression.evaluator(model, question.admin());
    }
  }
}
