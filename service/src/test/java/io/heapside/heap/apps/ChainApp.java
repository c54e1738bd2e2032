package io.heapside.heap.apps;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/**
 * One long chain in random order, which keeps a snapshot's child busy for long enough to be caught.
 * Start it with a young generation that holds it all: a collection would sort it.
 */
public final class ChainApp {
  public static final int LINKS = 2_000_000;

  public static final class Link {
    Link next;
  }

  @SuppressWarnings("unused")
  private static Link head;

  private static final byte[][] PAGES = new byte[600][256 << 10];

  private static final List<Object> PLUGINS = new ArrayList<>();

  private ChainApp() {}

  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    build();
    System.out.println("ready");
    for (Scanner in = new Scanner(System.in, StandardCharsets.UTF_8); in.hasNextLine(); ) {
      String command = in.nextLine();
      switch (command) {
        case "install handlers" -> installHandlers();
        case "hold safepoint" -> holdSafepoint();
        case "load plugin" -> PLUGINS.add(Holders.plugin(null));
        case "refuse fork" -> command += " " + refuse(true);
        case "refuse close_range" -> command += " " + refuse(false);
        case "write" -> {
          for (byte[] pages : PAGES) {
            Arrays.fill(pages, (byte) 1);
            Thread.sleep(4);
          }
        }
        default -> throw new IllegalArgumentException(command);
      }
      System.out.println("done " + command);
    }
  }

  private static void build() {
    Link[] links = new Link[LINKS];
    Random random = new Random(1);
    for (int i = 0; i < LINKS; i++) {
      int other = random.nextInt(i + 1);
      links[i] = links[other];
      links[other] = new Link();
    }
    for (int i = 1; i < LINKS; i++) {
      links[i - 1].next = links[i];
    }
    head = links[0];
  }

  private static native void installHandlers();

  private static native void holdSafepoint();

  private static native boolean refuse(boolean fork);
}
