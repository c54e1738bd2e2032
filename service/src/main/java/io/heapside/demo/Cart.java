package io.heapside.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

final class Cart {
  enum State {
    OPEN,
    PAID,
    EXPIRED
  }

  final long number;
  final Customer customer;
  final Instant created = Instant.now();
  final List<Item> items = new ArrayList<>();
  State state = State.OPEN;
  int totalCents;

  Cart(long number, Customer customer) {
    this.number = number;
    this.customer = customer;
  }

  void reprice(int discountPercent) {
    int full = items.stream().mapToInt(item -> item.quantity() * item.priceCents()).sum();
    totalCents = full * (100 - discountPercent) / 100;
  }
}
