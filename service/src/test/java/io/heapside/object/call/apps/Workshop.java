package io.heapside.object.call.apps;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A host with things to call and to write. It answers each line with its own view of them. */
@SuppressWarnings({"unused", "UnusedMethod", "UnusedVariable", "FieldCanBeFinal", "HidingField"})
public final class Workshop {
  static final ThreadPoolExecutor POOL =
      new ThreadPoolExecutor(1, 3, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(10));
  static final Settings SETTINGS = new Settings();
  static final Point POINT = new Point(1);
  static final MethodHandle HANDLE = MethodHandles.identity(String.class);
  static final List<Object> LOADED = new ArrayList<>();
  static final Runnable LAMBDA = lambda(new Object());
  static final AtomicInteger RUNS = new AtomicInteger();
  static String initializedOn = "";
  static volatile boolean blocking = true;
  static Object plugin;
  static Object pluginPart;
  static WeakReference<ClassLoader> pluginLoader;

  record Point(int x) {}

  public static class Part {}

  abstract static class Base {
    private int limit = 1;

    String who() {
      return "base";
    }
  }

  static final class Settings extends Base {
    private int limit = 2;
    private byte small = 3;
    private volatile long big;
    private final String password = String.valueOf("old");
    private List<Long> ids = List.of();
    private Map<TimeUnit, Set<Duration>> waits = Map.of();

    @Override
    String who() {
      return "settings";
    }
  }

  static class Lazy {
    static int value = 5;

    static {
      initializedOn += "Lazy:" + Thread.currentThread().getName() + " ";
    }

    static int add(int more, Tone tone) {
      return value + more;
    }
  }

  enum Tone {
    LOW,
    HIGH;

    static {
      initializedOn += "Tone ";
    }
  }

  static class Broken {
    static int value = Integer.parseInt("x");
  }

  static class Hostile extends RuntimeException {
    @Override
    public String getMessage() {
      block();
      throw new IllegalStateException();
    }
  }

  @SuppressWarnings("ClassCanBeStatic")
  class Inner {
    final List<Long> numbers;

    private Inner(List<Long> numbers) {
      this.numbers = numbers;
    }
  }

  /** Loaded by a loader of its own, which lacks {@link Settings}. */
  public static class Plugin {
    public Plugin() {}

    String take(Part part) {
      return "taken";
    }

    String take(Settings missing, int other) {
      return "never";
    }

    boolean threadsInheritItsLoader() {
      return new Thread().getContextClassLoader() == Plugin.class.getClassLoader();
    }
  }

  public static void main(String[] args) throws Exception {
    for (String name : List.of("Lazy", "Broken", "Inner")) {
      LOADED.add(
          Class.forName(
              Workshop.class.getName() + "$" + name, false, Workshop.class.getClassLoader()));
    }
    LOADED.add(new Part());
    LOADED.add(Overloads.class);
    LOADED.add(Echo.class);
    loadPlugin();
    System.out.println("ready");
    Scanner in = new Scanner(System.in, "UTF-8");
    while (in.hasNextLine()) {
      in.nextLine();
      System.out.printf(
          "state: max=%d limit=%d/%d small=%d big=%d runs=%d ids=%s waits=%s%n",
          POOL.getMaximumPoolSize(),
          SETTINGS.limit,
          ((Base) SETTINGS).limit,
          SETTINGS.small,
          SETTINGS.big,
          RUNS.get(),
          SETTINGS.ids.stream().map(Long::toHexString).toList(),
          SETTINGS.waits);
    }
  }

  private static void loadPlugin() throws Exception {
    URL classes = Workshop.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader loader =
        new URLClassLoader("plugin", new URL[] {classes}, null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.endsWith("Settings")) {
              RUNS.incrementAndGet();
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        };
    String prefix = Workshop.class.getName();
    plugin = loader.loadClass(prefix + "$Plugin").getConstructor().newInstance();
    pluginPart = loader.loadClass(prefix + "$Part").getConstructor().newInstance();
    pluginLoader = new WeakReference<>(loader);
  }

  private static Runnable lambda(Object captured) {
    return () -> LOADED.add(captured);
  }

  private static boolean pluginIsUnloaded() {
    return pluginLoader.refersTo(null);
  }

  private static void count(byte small, Settings settings) {
    RUNS.incrementAndGet();
  }

  private static void fail() {
    throw new IllegalStateException("outer", new java.io.IOException("inner"));
  }

  private static void failHostilely() {
    throw new Hostile();
  }

  @SuppressWarnings("InfiniteRecursion")
  private static int recurse() {
    return recurse() + 1;
  }

  private static long[] exhaust() {
    return new long[Integer.MAX_VALUE - 16];
  }

  private static byte[] bulk() {
    return new byte[8 << 20];
  }

  private static void block() {
    while (blocking) {
      java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
    }
  }
}
