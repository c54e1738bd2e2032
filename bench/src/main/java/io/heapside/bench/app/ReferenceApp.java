package io.heapside.bench.app;

import static java.util.Objects.requireNonNull;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Holds the reference heap. Its one argument is the number of sessions. */
public final class ReferenceApp {
  public static final String THREADS_PROPERTY = "parked.threads";
  public static final int PARKED_THREADS = Integer.getInteger(THREADS_PROPERTY, 100);
  public static final int FRAMES = 30;

  private static final List<Rare> RARE = new ArrayList<>();
  private static Map<String, Session> sessions = new ConcurrentHashMap<>();

  private final StallMeter stalls = new StallMeter();
  private final PauseLog pauses = new PauseLog();
  private final AtomicLong operations = new AtomicLong();
  private long collectionsAtLitter = -1;

  private ReferenceApp() {}

  public static void main(String[] args) throws Exception {
    addSessions(Integer.parseInt(args[0]));
    for (int i = 0; i < Rare.LIVE; i++) {
      RARE.add(new Rare(i));
    }
    for (int i = 0; i < PARKED_THREADS; i++) {
      Console.daemon("parked-" + i, () -> parkBelow(FRAMES));
    }
    ReferenceApp app = new ReferenceApp();
    Console.daemon("stall-meter", app.stalls::run);
    Console.serve(app::run);
  }

  private static void addSessions(int count) {
    Session[] made = new Session[count];
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < made.length; i++) {
      made[i] = new Session(i, i == 0 ? null : made[random.nextInt(i)]);
      sessions.put(Session.keyOf(i), made[i]);
    }
  }

  private Object run(String command) {
    switch (command) {
      case "stall" -> {
        return stalls.takeMillis();
      }
      case "operations" -> {
        return operations.get();
      }
      case "pauses" -> {
        return pauses.take();
      }
      case "live" -> {
        return liveMegabytes();
      }
      case "leak" -> {
        return Leak.addBatch();
      }
      case "drop" -> sessions = Map.of();
      case "collect" -> System.gc();
      case "litter" -> litter();
      case "work" -> Console.daemon("worker", () -> work(Session::touch));
      case "promote" -> Console.daemon("worker", () -> work(Session::renew));
      default -> throw new IllegalArgumentException(command);
    }
    return "done";
  }

  static void parkBelow(int frames) {
    if (frames > 1) {
      parkBelow(frames - 1);
    }
    while (true) {
      LockSupport.park();
    }
  }

  private static double liveMegabytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum()
        / 1e6;
  }

  /** Replaces the unreachable instances if a collection has taken them. */
  private void litter() {
    long collections =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(GarbageCollectorMXBean::getCollectionCount)
            .sum();
    if (collections != collectionsAtLitter) {
      collectionsAtLitter = collections;
      for (int i = 0; i < Rare.UNREACHABLE; i++) {
        RARE.add(new Rare(Rare.LIVE + i));
      }
      RARE.subList(Rare.LIVE, RARE.size()).clear();
    }
  }

  private void work(Consumer<Session> update) {
    pauses.start();
    SplittableRandom random = new SplittableRandom(2);
    int count = sessions.size();
    for (long done = 1; ; done++) {
      update.accept(requireNonNull(sessions.get(Session.keyOf(random.nextInt(count)))));
      operations.lazySet(done);
    }
  }
}
