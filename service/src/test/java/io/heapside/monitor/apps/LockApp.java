package io.heapside.monitor.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Starts threads that wait in the way that each line of input names. */
public final class LockApp {
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final List<Executor> EXECUTORS = new ArrayList<>();

  private interface Taking {
    void take(ReentrantLock lock) throws InterruptedException;
  }

  /** Counts the calls that Heapside's threads make. */
  static final class Nosy extends Thread {
    Nosy(String name, Runnable work) {
      super(work, name);
    }

    private static <T> T counted(T result) {
      if (currentThread().getName().startsWith("heapside")) {
        CALLS.incrementAndGet();
      }
      return result;
    }

    @Override
    @SuppressWarnings("deprecation")
    public long getId() {
      return counted(super.getId());
    }

    @Override
    public State getState() {
      return counted(super.getState());
    }

    @Override
    public StackTraceElement[] getStackTrace() {
      return counted(super.getStackTrace());
    }

    @Override
    public int hashCode() {
      return counted(1);
    }

    @Override
    public boolean equals(Object other) {
      return counted(this == other);
    }

    @Override
    public String toString() {
      return counted("nosy");
    }
  }

  private LockApp() {}

  public static void main(String[] args) {
    BiFunction<String, Runnable, Thread> plain = (name, work) -> new Thread(work, name);
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLine(); ) {
      String line = in.nextLine();
      switch (line) {
        case "monitors" -> monitors(line, plain);
        case "nosy" -> monitors(line, Nosy::new);
        case "locks" -> locks(line, plain, ReentrantLock::lock);
        case "virtual" -> locks(line, LockApp::virtual, ReentrantLock::lock);
        case "timed" -> locks(line, plain, lock -> lock.tryLock(1, TimeUnit.HOURS));
        case "interruptible" -> locks(line, plain, ReentrantLock::lockInterruptibly);
        case "crowd" -> crowd(plain);
        case "executors" -> executors();
        case "cpu" -> System.out.println("cpuMs " + servingCpuNanos() / 1_000_000);
        default -> {}
      }
      System.out.println("done " + line + " calls=" + CALLS);
    }
  }

  private static void monitors(String name, BiFunction<String, Runnable, Thread> threads) {
    Object[] locks = {new Object(), new Object()};
    Phaser both = new Phaser(2);
    for (int i = 0; i < 2; i++) {
      int own = i;
      Runnable work =
          () -> {
            synchronized (locks[own]) {
              both.arriveAndAwaitAdvance();
              synchronized (locks[1 - own]) {
                park();
              }
            }
          };
      threads.apply(name + "-" + i, work).start();
    }
  }

  private static void locks(
      String name, BiFunction<String, Runnable, Thread> threads, Taking taking) {
    ReentrantLock[] locks = {new ReentrantLock(), new ReentrantLock()};
    Phaser both = new Phaser(2);
    for (int i = 0; i < 2; i++) {
      int own = i;
      Runnable work =
          () -> {
            locks[own].lock();
            both.arriveAndAwaitAdvance();
            try {
              taking.take(locks[1 - own]);
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          };
      threads.apply(name + "-" + i, work).start();
    }
  }

  private static void crowd(BiFunction<String, Runnable, Thread> plain) {
    for (int i = 0; i < 5000; i++) {
      plain.apply("crowd-" + i, LockApp::park).start();
    }
    for (int i = 0; i < 100_000; i++) {
      virtual(i == 99_999 ? "the-named-one" : "", LockApp::park).start();
    }
  }

  private static void executors() {
    try {
      Method create = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
      for (int i = 0; i < 30_000; i++) {
        Executor executor = (Executor) create.invoke(null);
        EXECUTORS.add(executor);
        executor.execute(LockApp::park);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long servingCpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().startsWith("heapside-http"))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
        .sum();
  }

  private static void park() {
    while (true) {
      LockSupport.park();
    }
  }

  private static Thread virtual(String name, Runnable work) {
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      Class<?> type = Class.forName("java.lang.Thread$Builder");
      Thread thread = (Thread) type.getMethod("unstarted", Runnable.class).invoke(builder, work);
      thread.setName(name);
      return thread;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
