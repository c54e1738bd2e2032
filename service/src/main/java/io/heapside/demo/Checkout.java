package io.heapside.demo;

import java.util.ArrayList;
import java.util.List;

/** Keeps the total of each cart up to date as discounts come and go. */
final class Checkout {
  private record DiscountListener(Cart cart) {}

  private final List<DiscountListener> listeners = new ArrayList<>();
  private int discountPercent;

  void begin(Cart cart) {
    listeners.add(new DiscountListener(cart));
    cart.reprice(discountPercent);
  }

  /** Only payment removes a listener. That is the leak: a cart that expires keeps its own. */
  void pay(Cart cart) {
    cart.state = Cart.State.PAID;
    listeners.remove(new DiscountListener(cart));
  }

  void offerDiscount(int percent) {
    discountPercent = percent;
    listeners.forEach(listener -> listener.cart().reprice(percent));
  }
}
