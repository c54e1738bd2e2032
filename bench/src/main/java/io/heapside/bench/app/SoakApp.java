package io.heapside.bench.app;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A small host that never keeps still, yet always holds a known number of certain objects. */
public final class SoakApp {
  /** In a static list, or behind one that is. Neither it nor its holder ever changes. */
  public record Stable(int serial, @Nullable Stable next) {
    public static final int COUNT = 500;
  }

  /** In a local variable of a parked thread, every other one virtual where the JDK has them. */
  public record Parked(int serial) {
    public static final int COUNT = 10;
  }

  /** Passes from one queue to another. */
  public record Moving(int serial) {
    public static final int COUNT = 200;
  }

  /** Made by the thousand and dropped at once. */
  public record Litter(Object filling) {
    /** The one that is kept, the one being made, and the last one in a dead slot. */
    public static final int MOST = 3;
  }

  /** Each instance has a class and a loader of its own, which are unloaded after it. */
  public static final class Plugin {
    /** Half of them stay for good, and the others are replaced in turn. */
    public static final int KEPT = 8;
  }

  private static final class PluginLoader extends ClassLoader {
    Object instantiate() throws Exception {
      String name = Plugin.class.getName();
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] code = requireNonNull(file).readAllBytes();
        return defineClass(name, code, 0, code.length).getConstructor().newInstance();
      }
    }
  }

  private interface Chore {
    void run() throws Exception;
  }

  private static final List<Stable> STABLE = new ArrayList<>();
  private static final Queue<Moving> OUTBOUND = new ConcurrentLinkedQueue<>();
  private static final Queue<Moving> INBOUND = new ArrayDeque<>();
  private static final Queue<Object> PLUGINS = new ArrayDeque<>();
  private static final List<Object> LASTING_PLUGINS = new ArrayList<>();
  private static final Object[] SURVIVORS = new Object[50_000];

  private final Executor platformThreads = work -> Console.daemon("brief", work);
  private final Executor virtualThreads;
  private final ReadWriteLock rest = new ReentrantReadWriteLock(true);

  private SoakApp() throws NoSuchMethodException {
    virtualThreads = Runtime.version().feature() >= 21 ? virtualThreads() : platformThreads;
  }

  public static void main(String[] args) throws Exception {
    SoakApp app = new SoakApp();
    app.populate();
    app.repeat("allocator", 1, SoakApp::allocate);
    app.repeat("mover", 1, SoakApp::move);
    app.repeat("loader", 20, SoakApp::replacePlugin);
    app.repeat("spawner", 10, app::spawn);
    app.repeat("collector", 1500, System::gc);
    Console.serve(app::run);
  }

  private Object run(String command) {
    switch (command) {
      case "rest" -> {
        rest.writeLock().lock();
        System.gc();
      }
      case "resume" -> rest.writeLock().unlock();
      case "loaded" -> {
        return ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
      }
      case "unloaded" -> {
        return ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
      }
      default -> throw new IllegalArgumentException(command);
    }
    return "done";
  }

  private static Executor virtualThreads() throws NoSuchMethodException {
    Method start = Thread.class.getMethod("startVirtualThread", Runnable.class);
    return work -> {
      try {
        start.invoke(null, work);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private void populate() throws Exception {
    for (int i = 0; i < Stable.COUNT; i += 2) {
      STABLE.add(new Stable(i, new Stable(i + 1, null)));
    }
    for (int i = 0; i < Moving.COUNT; i++) {
      (i % 2 == 0 ? OUTBOUND : INBOUND).add(new Moving(i));
    }
    for (int i = 0; i < Plugin.KEPT; i++) {
      (i % 2 == 0 ? PLUGINS : LASTING_PLUGINS).add(new PluginLoader().instantiate());
    }
    CountDownLatch holding = new CountDownLatch(Parked.COUNT);
    for (int i = 0; i < Parked.COUNT; i++) {
      int serial = i;
      (i % 2 == 0 ? virtualThreads : platformThreads).execute(() -> hold(serial, holding));
    }
    holding.await();
  }

  private static void hold(int serial, CountDownLatch holding) {
    Parked parked = new Parked(serial);
    try {
      holding.countDown();
      while (true) {
        LockSupport.park();
      }
    } finally {
      Reference.reachabilityFence(parked);
    }
  }

  private void repeat(String name, int periodMillis, Chore chore) {
    Console.daemon(
        name,
        () -> {
          try {
            while (true) {
              Thread.sleep(periodMillis);
              rest.readLock().lock();
              try {
                chore.run();
              } finally {
                rest.readLock().unlock();
              }
            }
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static void allocate() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    for (int i = 0; i < 200; i++) {
      SURVIVORS[0] = new Litter(new byte[random.nextInt(1000)]);
      SURVIVORS[random.nextInt(1, SURVIVORS.length)] = new int[random.nextInt(40)];
    }
  }

  private static void move() {
    INBOUND.add(OUTBOUND.remove());
    OUTBOUND.add(INBOUND.remove());
  }

  private static void replacePlugin() throws Exception {
    PLUGINS.add(new PluginLoader().instantiate());
    PLUGINS.remove();
  }

  private void spawn() {
    Runnable brief = () -> LockSupport.parkNanos(new Object(), 20_000_000);
    platformThreads.execute(brief);
    virtualThreads.execute(brief);
    virtualThreads.execute(brief);
  }
}
