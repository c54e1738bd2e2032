package io.heapside.retention.apps;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Holds one marked object in each way that a path can describe. Prints "done" after a command. */
@SuppressWarnings({"unused", "JdkObsolete", "ArrayRecordComponent", "ReachabilityFenceUsage"})
public final class Keeper {
  public static final String SECRET = "hunter2-marker";

  record Mark(String name) {}

  record Box(Object content) {}

  record Key(int number) {}

  record Payload(Key[] parts, Object shared) {}

  record Order(int number, long[] lines) {}

  record Parcel(long[] content) {}

  record Crate(String name, byte[] content) {}

  record Grain() {}

  static final Object[] COMMAND_LINES =
      IntStream.range(0, 900)
          .mapToObj(i -> new String[] {"--password", new String(SECRET.toCharArray())})
          .toArray();

  static final Object[] COMMAND_LISTS =
      IntStream.range(0, 900)
          .mapToObj(
              i -> new ArrayList<>(List.of("--token", new String((SECRET + 2).toCharArray()))))
          .toArray();

  record Login(String user, Object password) {}

  record Wasteful(String country, List<String> tags, List<String> notes, byte[] buffer) {}

  static final class Chain {
    Chain next;
    Mark end;
  }

  /** Defined again by another loader. */
  public static final class Plugin {
    static final long[] STATE = new long[150_000];
  }

  static final Map<String, Object> BY_NAME = new HashMap<>();
  static final Map<Integer, Object> SORTED = new TreeMap<>();
  static final List<Object> LIST = new ArrayList<>();
  static final List<Object> LINKED = new LinkedList<>();
  static final Set<Object> SET = new HashSet<>();
  static final IdentityHashMap<Object, Object> IDENTITY = new IdentityHashMap<>();
  static final Map<TimeUnit, Object> BY_UNIT = new EnumMap<>(TimeUnit.class);
  static final Map<String, Object> SETTINGS =
      Map.of("apiKey", new Box(new Mark("underKey")), "b", 1);
  static final Login LOGIN = new Login("shared-name", new Box(new Mark(SECRET)));
  static final Login CARELESS = new Login("ann", "shared-name");
  static final SoftReference<Object> SOFT = new SoftReference<>(new Mark("soft"));
  static final Chain CHAIN = new Chain();
  static final List<Order> ORDERS = new ArrayList<>();
  static final List<Parcel> PARCELS = new ArrayList<>();
  static final List<Parcel> PARCELS_AGAIN = new ArrayList<>();
  static final List<Wasteful> WASTEFUL = new ArrayList<>();
  static final List<Crate> CRATES = new ArrayList<>();
  static final ArrayList<Grain> GRAINS = new ArrayList<>();
  static final Mark SHARED = new Mark("shared");
  static SoftReference<Object> shortcut;
  static Object deep;
  static Object plugin;
  static Object passing = new Box(new Mark("passing"));
  static WeakReference<Object> watched;
  static Map<Key, Payload> cache;

  private Keeper() {}

  public static void main(String[] args) throws Exception {
    fill();
    CountDownLatch holding = new CountDownLatch(1);
    Thread worker = new Thread(() -> work(holding), "worker");
    worker.setDaemon(true);
    worker.start();
    holding.await();
    System.out.println("ready");
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      System.out.println("done " + run(line));
    }
  }

  private static void work(CountDownLatch holding) {
    Object local = new Box(new Mark("stack"));
    holding.countDown();
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
    Reference.reachabilityFence(local);
  }

  private static void fill() throws Exception {
    BY_NAME.put("eu\nwest", new HashMap<>(Map.of("inner", new Mark("map"))));
    SORTED.putAll(Map.of(1, "a", 42, new Mark("sorted"), 99, "b"));
    LIST.addAll(List.of("a", "b", new Mark("list"), SHARED));
    LINKED.addAll(List.of("a", "b", "c", "d", new Mark("linked"), "f"));
    SET.add(new Mark("set"));
    IDENTITY.put("same", new Mark("identity"));
    BY_UNIT.put(TimeUnit.HOURS, new Mark("enum"));
    Mark both = new Mark("both");
    shortcut = new SoftReference<>(both);
    deep = new Box(new Object[] {null, new Box(both)});
    grow(CHAIN, 5000).end = new Mark("chain");
    fillCache();
    for (int i = 0; i < 2000; i++) {
      PARCELS.add(new Parcel(new long[100]));
    }
    PARCELS_AGAIN.addAll(PARCELS);
    for (int i = 0; i < 1000; i++) {
      List<String> notes = new ArrayList<>(100);
      notes.add("note");
      String country = new String("Switzerland".toCharArray());
      WASTEFUL.add(
          new Wasteful(country, new ArrayList<>(), notes, i < 3 ? new byte[65_536] : null));
    }
    URL classes = Keeper.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      plugin = loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
    }
  }

  private static void fillCache() {
    cache = new HashMap<>();
    for (int i = 0; i < 10_000; i++) {
      cache.put(new Key(i), new Payload(new Key[i % 40], SHARED));
    }
  }

  private static Chain grow(Chain from, int links) {
    Chain last = from;
    for (int i = 0; i < links; i++) {
      last.next = new Chain();
      last = last.next;
    }
    return last;
  }

  private static Object run(String command) {
    switch (command) {
      case "dropCache" -> cache = null;
      case "fillCache" -> fillCache();
      case "dropPassing" -> passing = null;
      case "pack" -> {
        CRATES.clear();
        CRATES.add(new Crate("huge", new byte[100_000]));
        CRATES.add(new Crate("tiny", new byte[8]));
      }
      case "reverse" -> Collections.reverse(CRATES);
      case "pour" -> {
        for (int i = 0; i <= 100_000; i++) {
          GRAINS.add(new Grain());
        }
      }
      case "sweep" -> {
        GRAINS.clear();
        GRAINS.trimToSize();
      }
      case "order" -> {
        for (int i = 0; i < 500; i++) {
          ORDERS.add(new Order(i, new long[i]));
        }
      }
      case "lengthen" -> {
        Mark end = new Mark("chain");
        grow(CHAIN, 20_000_000).end = end;
      }
      case "unload" -> {
        watched = new WeakReference<>(plugin.getClass().getClassLoader());
        plugin = null;
      }
      case "collect" -> {
        System.gc();
        return watched != null && watched.refersTo(null) ? "unloaded" : "loaded";
      }
      default -> throw new IllegalArgumentException(command);
    }
    return command;
  }
}
