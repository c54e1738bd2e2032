package io.heapside.heap.apps;

import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/** Fills its heap to the percentage on each line of input. A line "gc" collects. */
public final class FullHeapApp {
  @SuppressWarnings("unused")
  public static final class Order {
    final Order previous;
    final Object[] lines = new Object[8];

    Order(Order previous) {
      this.previous = previous;
      for (int i = 0; i < lines.length; i++) {
        lines[i] = new Object[] {new long[8]};
      }
    }
  }

  private static Order newest;

  private FullHeapApp() {}

  public static void main(String[] args) {
    Runtime runtime = Runtime.getRuntime();
    for (Scanner in = new Scanner(System.in, StandardCharsets.UTF_8); in.hasNextLine(); ) {
      String line = in.nextLine();
      long target = line.equals("gc") ? 0 : runtime.maxMemory() * Integer.parseInt(line) / 100;
      long missing;
      do {
        System.gc();
        missing = target - (runtime.totalMemory() - runtime.freeMemory());
        for (long i = 0; i < missing / 1000; i++) {
          newest = new Order(newest);
        }
      } while (missing > 500_000);
      System.out.println("done " + line);
    }
  }
}
