package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.base.SidecarThread;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The only threads on which Heapside runs application code. Code that outlasts its time-out is left
 * to run, since an interrupt would close any channel that it is using.
 */
public final class CallPool implements AutoCloseable {
  /** When an idle thread ends, and with it any thread local that called code has left. */
  private static final Duration IDLE = Duration.ofSeconds(10);

  private final Set<Job> overdue = ConcurrentHashMap.newKeySet();
  private final String name;
  private final ThreadPoolExecutor executor;
  private final int maxRequests;
  private final Semaphore requests;

  /**
   * Starts no thread until one is needed.
   *
   * @param maxRequests how many callers may wait, for a thread or for a result
   */
  public CallPool(String name, int threads, int maxRequests) {
    this.name = name;
    this.maxRequests = maxRequests;
    requests = new Semaphore(maxRequests);
    executor =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE.toMillis(),
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            SidecarThread.factory(name));
    executor.allowCoreThreadTimeOut(true);
  }

  /**
   * Checks an action, runs it, and returns its result.
   *
   * @param starting gets the action's description, on the pool, just before it runs
   * @throws Problem what {@code check} throws; 422 if the action throws; 504 after the time-out
   */
  public @Nullable Object run(
      ClassLoader contextLoader,
      Duration timeout,
      Supplier<Action> check,
      Consumer<String> starting) {
    if (overdue.size() >= executor.getMaximumPoolSize()) {
      throw allStuck();
    }
    if (!requests.tryAcquire()) {
      throw new Problem(
              Problem.Kind.TOO_MANY_REQUESTS,
              "%d %ss are under way already. Try again shortly.".formatted(maxRequests, name))
          .with(Problem.RETRY_AFTER_SECONDS, 1);
    }
    Job job = new Job(contextLoader, check, starting);
    FutureTask<@Nullable Object> task = new FutureTask<>(job);
    try {
      executor.execute(task);
      return task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (TimeoutException e) {
      throw abandon(job, task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw abandon(job, task);
    } finally {
      requests.release();
    }
  }

  private Problem abandon(Job job, Runnable task) {
    boolean started = !job.decided.compareAndSet(false, true);
    if (!executor.remove(task)) {
      overdue.add(job);
      if (job.ended) {
        overdue.remove(job);
      }
    }
    return new Problem(
            Problem.Kind.TIMED_OUT,
            started
                ? "The code did not return in time. It is still running and may yet take effect;"
                    + " /threads shows where it is. Pass a longer timeout to wait for such code."
                : "The time ran out while waiting for a thread or a class loader. Nothing has run,"
                    + " and nothing will. Try again, with a longer timeout.")
        .with("started", started);
  }

  private Problem allStuck() {
    List<String> stuck = overdue.stream().map(job -> job.description).sorted().toList();
    return new Problem(
            Problem.Kind.UNAVAILABLE,
            ("Every %s thread is stuck in code that has outlasted its time-out, so this cannot run"
                    + " until some of that returns. /threads shows where heapside-%s-* are.")
                .formatted(name, name))
        .with("stuck", stuck);
  }

  @Override
  public void close() {
    executor.shutdown();
  }

  private final class Job implements Callable<@Nullable Object> {
    /** Set by whichever comes first, the start or the time-out. */
    final AtomicBoolean decided = new AtomicBoolean();

    volatile String description = "loads a class";
    volatile boolean ended;
    private final ClassLoader contextLoader;
    private final Supplier<Action> check;
    private final Consumer<String> starting;

    Job(ClassLoader contextLoader, Supplier<Action> check, Consumer<String> starting) {
      this.contextLoader = contextLoader;
      this.check = check;
      this.starting = starting;
    }

    @Override
    public @Nullable Object call() {
      Thread thread = Thread.currentThread();
      ClassLoader own = thread.getContextClassLoader();
      thread.setContextClassLoader(contextLoader);
      try {
        Action action = check.get();
        return decided.compareAndSet(false, true) ? perform(action) : null;
      } finally {
        thread.setContextClassLoader(own);
        ended = true;
        overdue.remove(this);
      }
    }

    private @Nullable Object perform(Action action) {
      description = action.description();
      starting.accept(description);
      try {
        return action.work().get();
      } catch (Throwable thrown) {
        throw Thrown.problem(thrown);
      }
    }
  }
}
