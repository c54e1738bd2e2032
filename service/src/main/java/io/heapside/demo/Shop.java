package io.heapside.demo;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Customers come, fill a cart, and either pay or walk away. */
public final class Shop {
  private static final int OPEN_CARTS = 25;
  private static final int EARLIER_CUSTOMERS = 15_000;
  private static final int MILLIS_BETWEEN_CUSTOMERS = 100;

  /** From here on everybody pays, so a demo that is left running stays near 20 MB. */
  private static final int MAX_EXPIRED = 40_000;

  private static final List<String> NAMES =
      List.of("Amara", "Bao", "Carmen", "Dmitri", "Elif", "Farid", "Greta", "Hiro");
  private static final List<String> GOODS =
      List.of("kettle", "teapot", "mug", "grinder", "scale", "filter", "tray");

  private static final Shop INSTANCE = new Shop();

  private final Deque<Cart> openCarts = new ArrayDeque<>();
  private final Checkout checkout = new Checkout();
  private final Random random = new Random(1);
  private long customers;
  private int expired;

  private Shop() {}

  /** Starts the thread that keeps the JVM alive, with a morning's trade already done. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the JVM is stopped.
  public static Shop open() {
    for (int i = 0; i < EARLIER_CUSTOMERS; i++) {
      INSTANCE.serveCustomer();
    }
    Executors.newSingleThreadScheduledExecutor(Shop::newThread)
        .scheduleWithFixedDelay(
            INSTANCE::serveCustomer, 0, MILLIS_BETWEEN_CUSTOMERS, TimeUnit.MILLISECONDS);
    return INSTANCE;
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "shop-floor");
    thread.setContextClassLoader(Shop.class.getClassLoader());
    return thread;
  }

  private void serveCustomer() {
    Cart cart = new Cart(++customers, newCustomer());
    for (int i = random.nextInt(4); i >= 0; i--) {
      cart.items.add(new Item(pick(GOODS), 1 + random.nextInt(3), 100 * random.nextInt(5, 60) - 1));
    }
    openCarts.add(cart);
    checkout.begin(cart);
    if (openCarts.size() > OPEN_CARTS) {
      close(openCarts.remove());
    }
    if (customers % 500 == 0) {
      checkout.offerDiscount(5 * random.nextInt(4));
    }
  }

  private void close(Cart cart) {
    if (expired < MAX_EXPIRED && random.nextInt(100) < 70) {
      cart.state = Cart.State.EXPIRED;
      expired++;
    } else {
      checkout.pay(cart);
    }
  }

  private Customer newCustomer() {
    String name = pick(NAMES);
    String email = name.toLowerCase(Locale.ROOT) + customers + "@example.com";
    return new Customer(name, email, Long.toHexString(random.nextLong()));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
