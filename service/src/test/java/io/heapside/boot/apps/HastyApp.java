package io.heapside.boot.apps;

import java.io.File;
import java.util.Arrays;

/** Returns from {@code main} as soon as a file with the given suffix is in its directory. */
public final class HastyApp {
  private HastyApp() {}

  public static void main(String[] args) throws InterruptedException {
    // The file may come and go unseen.
    for (int i = 0; i < 2_000 && !hasFile(args[0]); i++) {
      Thread.sleep(1);
    }
  }

  private static boolean hasFile(String suffix) {
    return Arrays.stream(new File(".").list()).anyMatch(name -> name.endsWith(suffix));
  }
}
