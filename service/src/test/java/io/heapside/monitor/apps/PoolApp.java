package io.heapside.monitor.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Objects to watch, changed by commands on standard input. */
@SuppressWarnings("unused")
public final class PoolApp {
  public static final String HOSTILE = "a\"} 1\nforged{b=\"\\";

  enum Tier {
    GOLD,
    FREE
  }

  static final class Pool {
    final String name;
    final Tier tier;
    final String password = "hunter2-marker";
    final Object mixed;
    volatile int busy;
    volatile boolean open = true;

    Pool(String name, Tier tier, int busy) {
      this.name = name;
      this.tier = tier;
      this.busy = busy;
      mixed = tier == Tier.FREE ? "text" : (Object) busy;
    }
  }

  static final class Crumb {}

  static final class Absent {
    int size;
  }

  static final AtomicLong SERVED = new AtomicLong(42);
  static final List<Pool> POOLS = new ArrayList<>();
  static final List<Crumb> CRUMBS = Stream.generate(Crumb::new).limit(10_001).toList();
  static final Class<?> LOADED = new Absent().getClass();
  static final ThreadPoolExecutor EXECUTOR =
      new ThreadPoolExecutor(77, 77, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());

  private PoolApp() {}

  public static void main(String[] args) throws IOException {
    POOLS.addAll(
        List.of(
            new Pool("orders", Tier.GOLD, 3),
            new Pool(HOSTILE, Tier.GOLD, 4),
            new Pool("mail", Tier.FREE, 10)));
    Stream.generate(() -> (Runnable) () -> {}).limit(5).forEach(EXECUTOR.getQueue()::add);
    ServerSocket port = null;
    WeakReference<Pool> extra = null;
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLine(); ) {
      String[] words = in.nextLine().split(" ", -1);
      switch (words[0]) {
        case "served" -> SERVED.set(Long.parseLong(words[1]));
        case "open" -> POOLS.get(0).open = Boolean.parseBoolean(words[1]);
        case "add" -> {
          POOLS.add(new Pool("extra", Tier.FREE, 0));
          extra = new WeakReference<>(POOLS.get(3));
        }
        case "drop" -> POOLS.subList(3, 4).clear();
        case "gc" -> {
          System.gc();
          System.out.println("collected " + extra.refersTo(null));
        }
        case "listen" -> {
          port = new ServerSocket();
          port.bind(
              new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(words[1])),
              500);
        }
        default -> {}
      }
      System.out.println("done " + words[0]);
    }
  }
}
