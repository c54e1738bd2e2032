package io.heapside.page.apps;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds 10,000 orders, with markup wherever the page shows text. Each line of input adds more. */
public final class Orders {
  public static final String MARKUP = "<img src=x onerror=alert(1)><b>it's</b>";

  static final List<Order> BACKLOG = new ArrayList<>();
  static final Map<String, Ledger> LEDGERS = new HashMap<>(Map.of(MARKUP, new Ledger()));
  static final List<Refund> REFUNDS = new ArrayList<>();

  record Order(int number, String note, ByteBuffer scan) {}

  record Refund(int number) {}

  static final class Ledger {
    long balance = (1L << 53) + 1;
    String title = MARKUP;
    String reversed = "abc" + (char) 0x202e + "def";
    String password = "hunter2";
    String essay = "x".repeat(12_000) + "end";
    Map<String, String> notes = new HashMap<>(Map.of(MARKUP, MARKUP));

    String stamp(long number, String text) {
      System.out.println("stamped " + number + " " + text);
      return text;
    }

    void fail() {
      throw new IllegalStateException(MARKUP);
    }
  }

  private Orders() {}

  public static void main(String[] args) throws IOException {
    for (int i = 0; i < 10_000; i++) {
      BACKLOG.add(new Order(i, i % 2 == 0 ? MARKUP : "plain", ByteBuffer.allocate(2000)));
    }
    Thread.currentThread().setName(MARKUP);
    System.out.println("ready");
    while (System.in.read() >= 0) {
      for (int i = 0; i < 777; i++) {
        REFUNDS.add(new Refund(i));
      }
      System.out.println("refunded");
    }
  }
}
