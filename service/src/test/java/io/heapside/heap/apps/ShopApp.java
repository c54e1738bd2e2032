package io.heapside.heap.apps;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/** Small cases with known answers. Each line of input is a command, and gets one line back. */
@SuppressWarnings({"unused", "UnnecessaryLambda"})
public final class ShopApp {
  interface Priced {}

  static class Item implements Priced {
    private final int number;

    Item(int number) {
      this.number = number;
    }
  }

  static final class Gift extends Item {
    Gift(int number) {
      super(number);
    }
  }

  static final class Cached {}

  static final class Viewed {}

  record Parcel(int number) {}

  record Visit(int number) {}

  record Card(int number) {}

  static final class Upload {
    final byte[] body = new byte[100_000];
  }

  static final class NeverInitialized {
    static {
      System.out.println("initialized");
    }
  }

  private static final List<Item> ITEMS = new ArrayList<>();
  private static final Object CACHE = new SoftReference<>(new Cached());
  private static final Class<?> LOADED = NeverInitialized.class;
  private static Object viewed = new Viewed();
  private static volatile boolean moving;

  private ShopApp() {}

  public static void main(String[] args) throws Exception {
    WeakReference<Object> watched = new WeakReference<>(viewed);
    for (int i = 0; i < 100; i++) {
      ITEMS.add(i < 10 ? new Gift(i) : new Item(i));
    }
    IntSupplier onlyItsCallSiteHoldsIt = constant();
    onlyItsCallSiteHoldsIt = null;
    for (Scanner in = new Scanner(System.in, StandardCharsets.UTF_8); in.hasNextLine(); ) {
      String command = in.nextLine();
      Object answer =
          switch (command) {
            case "litter" -> litter();
            case "collections" ->
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                    .sum();
            case "drop" -> {
              viewed = null;
              System.gc();
              yield watched.get() == null;
            }
            case "move" -> move();
            case "rest" -> {
              moving = false;
              yield true;
            }
            case "shuffle" -> shuffle();
            case "roll" -> roll();
            case "crowd" -> crowd();
            case "visit" -> visit();
            default -> throw new IllegalArgumentException(command);
          };
      System.out.println(command + ": " + answer);
    }
  }

  private static IntSupplier constant() {
    return () -> 1;
  }

  private static int litter() {
    List<Item> garbage = new ArrayList<>();
    for (int i = 100; i < 150; i++) {
      garbage.add(new Item(i));
    }
    return garbage.size();
  }

  /** Parcels circle through two queues, so the path to each is stale at once. */
  private static boolean move() throws Exception {
    moving = true;
    BlockingQueue<Parcel> in = new ArrayBlockingQueue<>(1000);
    BlockingQueue<Parcel> out = new ArrayBlockingQueue<>(1000);
    for (int i = 0; i < 500; i++) {
      in.add(new Parcel(i));
    }
    Holders.start(
        false,
        () -> {
          while (moving) {
            in.drainTo(out, 97);
            LockSupport.parkNanos(100_000);
            out.drainTo(in, 97);
          }
        });
    return true;
  }

  /** Cards change places all the time, and collections keep moving them. */
  private static boolean shuffle() throws Exception {
    List<Card> deck = new ArrayList<>();
    for (int i = 0; i < 150_000; i++) {
      deck.add(new Card(i));
    }
    Random random = new Random(1);
    Holders.start(
        false,
        () -> {
          while (true) {
            for (int i = 0; i < 2000; i++) {
              Collections.swap(deck, random.nextInt(deck.size()), random.nextInt(deck.size()));
              viewed = new byte[1000];
            }
            LockSupport.parkNanos(1_000_000);
          }
        });
    return true;
  }

  /** A cache of 60 MB whose entries soon die, so the heap is full of dead ones. */
  private static boolean roll() throws Exception {
    Deque<Upload> recent = new ArrayDeque<>();
    Holders.start(
        false,
        () -> {
          while (true) {
            recent.addFirst(new Upload());
            if (recent.size() > 600) {
              recent.removeLast();
            }
            LockSupport.parkNanos(50_000);
          }
        });
    return true;
  }

  private static int crowd() throws Exception {
    CountDownLatch parked = new CountDownLatch(1500);
    for (int i = 0; i < 1500; i++) {
      Holders.start(false, () -> descend(100, parked));
    }
    parked.await();
    return 1500;
  }

  private static void descend(int frames, CountDownLatch parked) {
    if (frames > 0) {
      descend(frames - 1, parked);
    }
    parked.countDown();
    while (true) {
      LockSupport.park();
    }
  }

  /** More threads than are walked one by one, half of them parked since before a collection. */
  private static int visit() throws Exception {
    int threads = 3000;
    List<Thread> started = new ArrayList<>();
    CountDownLatch never = new CountDownLatch(1);
    for (int i = 0; i < threads; i++) {
      int number = i;
      started.add(Holders.start(true, () -> await(never, new Visit(number))));
      if (i == threads / 2 || i == threads - 1) {
        while (started.stream().anyMatch(thread -> thread.getState() != Thread.State.WAITING)) {
          Thread.sleep(1);
        }
      }
      if (i == threads / 2) {
        System.gc();
      }
    }
    return threads;
  }

  private static void await(CountDownLatch latch, Visit visit) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      System.out.println(visit);
    }
  }
}
