package io.heapside.monitor.apps;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/**
 * Takes one letter after another, and repeats each once it holds. It needs no heap to do so.
 *
 * <ul>
 *   <li>r: keeps a third of the heap, and makes garbage as fast as it can
 *   <li>c: fills the heap but for the kilobytes in its argument, and makes a little garbage
 *   <li>t: fills it likewise, and makes garbage as fast as it can
 * </ul>
 */
public final class ThrashApp {
  private static final int LINK_BYTES = 4096;

  private static Object[] kept;
  private static int links;
  private static volatile int wanted = 'i';
  static volatile Object garbage;

  private ThrashApp() {}

  public static void main(String[] args) throws IOException {
    Thread worker = new Thread(() -> work(Integer.parseInt(args[0]) * 1024 / LINK_BYTES));
    worker.setDaemon(true);
    worker.start();
    for (int letter = System.in.read(); letter >= 0; letter = System.in.read()) {
      wanted = letter == '\n' ? wanted : letter;
    }
  }

  private static void work(int spareLinks) {
    byte[] line = "now ?\n".getBytes(StandardCharsets.US_ASCII);
    int third = (int) (Runtime.getRuntime().maxMemory() / 3 / LINK_BYTES);
    boolean isFull = false;
    int mode = 0;
    while (true) {
      if (mode != wanted) {
        mode = wanted;
        if (mode == 'r' || mode == 'i') {
          keep(third);
          isFull = false;
        } else if (!isFull) {
          keep(Integer.MAX_VALUE);
          keep(links - spareLinks);
          isFull = true;
        }
        line[4] = (byte) mode;
        System.out.write(line, 0, line.length);
        System.out.flush();
      }
      try {
        garbage = new byte[1024];
      } catch (OutOfMemoryError e) {
        garbage = null;
      }
      if (mode == 'c' || mode == 'i') {
        LockSupport.parkNanos(20_000_000);
      }
    }
  }

  private static void keep(int count) {
    for (; links > count; links--) {
      kept = (Object[]) kept[0];
    }
    try {
      for (; links < count; links++) {
        kept = new Object[] {kept, new byte[LINK_BYTES - 64]};
      }
    } catch (OutOfMemoryError full) {
      garbage = null;
    }
  }
}
