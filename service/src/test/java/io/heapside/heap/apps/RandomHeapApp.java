package io.heapside.heap.apps;

import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Takes a seed and the holders' native library. Obeys the lines churn, rest and collect. */
public final class RandomHeapApp {
  private static final Object[] SURVIVORS = new Object[2000];

  @SuppressWarnings("unused")
  private static Object softly;

  private static final Cell[][] ROWS = new Cell[5000][];

  private static volatile boolean churning;

  /** Outside the census: a collector may clear a soft reference whenever it likes. */
  static final class OnlySoftlyHeld extends Random {}

  private RandomHeapApp() {}

  @SuppressWarnings({"deprecation", "removal"})
  public static void main(String[] args) throws Exception {
    System.load(args[1]);
    Holders holders = new Holders(new Random(Long.parseLong(args[0])));
    holders.fill();
    fillRows();
    Thread churn = null;
    for (Scanner in = new Scanner(System.in, StandardCharsets.UTF_8); in.hasNextLine(); ) {
      String command = in.nextLine();
      switch (command) {
        case "list" -> {
          List<String> live = holders.parkMoreVirtualThreads();
          softly = new SoftReference<>(new OnlySoftlyHeld());
          command += " " + String.join(",", live);
        }
        case "churn" -> {
          churning = true;
          churn = Holders.start(false, RandomHeapApp::churn);
        }
        case "collect" -> {
          churning = false;
          churn.join();
          System.gc();
          System.runFinalization();
          System.gc();
        }
        default -> throw new IllegalArgumentException(command);
      }
      System.out.println("done " + command);
    }
  }

  /** Arrays of one common size, which the jvmti engine does not tag; some are held twice. */
  private static void fillRows() {
    for (int i = 0; i < ROWS.length; i++) {
      ROWS[i] = i % 7 == 6 ? ROWS[i / 2] : new Cell[i % 10 == 0 ? i % 23 : 6];
    }
  }

  /** With -XX:+ExplicitGCInvokesConcurrent, a marking cycle is nearly always under way. */
  private static void churn() {
    Random random = new Random(1);
    while (churning) {
      for (int i = 0; i < 20_000; i++) {
        SURVIVORS[random.nextInt(SURVIVORS.length)] = new Object[] {new byte[random.nextInt(2000)]};
      }
      System.gc();
    }
  }
}
