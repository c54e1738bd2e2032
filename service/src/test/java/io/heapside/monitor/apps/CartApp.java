package io.heapside.monitor.apps;

import java.util.ArrayList;
import java.util.List;

/** Makes carts for ever. It keeps them all, the last 2,000, or each batch of 4,000 for a while. */
public final class CartApp {
  static final class Cart {}

  static final List<Cart> CARTS = new ArrayList<>();

  private CartApp() {}

  public static void main(String[] args) throws InterruptedException {
    while (true) {
      for (int i = 0; i < 100; i++) {
        CARTS.add(new Cart());
      }
      if (args[0].equals("steady") && CARTS.size() > 2000) {
        CARTS.subList(0, 100).clear();
      } else if (args[0].equals("batches") && CARTS.size() > 4000) {
        CARTS.clear();
      }
      Thread.sleep(37);
    }
  }
}
