package io.heapside.bench.app;

import java.util.ArrayList;
import java.util.List;

/** What a host gains on command, so that growth and waste have a known answer. */
public record Leak(String text) {
  public static final int BATCH = 5000;
  public static final String TEXT = "the same text again and again";

  private static final List<Leak> LEAKED = new ArrayList<>();

  /** Returns how many there are now. */
  static int addBatch() {
    for (int i = 0; i < BATCH; i++) {
      LEAKED.add(new Leak(String.valueOf(TEXT.toCharArray())));
    }
    return LEAKED.size();
  }
}
