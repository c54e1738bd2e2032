package io.heapside.monitor.apps;

import java.io.IOException;

/** At the first input, fills its heap to the brim, gives a little back, and goes on allocating. */
public final class ThrashApp {
  private static Object[] kept;
  static volatile Object garbage;

  private ThrashApp() {}

  public static void main(String[] args) throws IOException {
    int spareLinks = Integer.parseInt(args[0]) * 1024 / 192;
    System.in.read();
    System.out.println("filling");
    try {
      while (true) {
        Object[] link = new Object[44];
        link[0] = kept;
        kept = link;
      }
    } catch (OutOfMemoryError full) {
      for (int i = spareLinks; i > 0; i--) {
        kept = (Object[]) kept[0];
      }
    }
    System.out.println("full");
    while (true) {
      try {
        garbage = new byte[1024];
      } catch (OutOfMemoryError e) {
        garbage = null;
      }
    }
  }
}
