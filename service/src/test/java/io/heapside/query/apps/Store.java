package io.heapside.query.apps;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Orders that follow from their numbers, so a test can work out any answer in plain Java. */
@SuppressWarnings({"unused", "JavaUtilDate", "EnumOrdinal", "EqualsHashCode"})
public final class Store {
  public static final int ORDERS = 3000;
  public static final int TICKETS = 60_000;
  public static final String SECRET = "marker-52ab";
  public static final String HOSTILE = "\033[2Jred" + (char) 0x202e + "\nline, \"two\"";

  static final AtomicInteger calls = new AtomicInteger();

  public enum State {
    OPEN,
    PAID,
    SHIPPED
  }

  public record Line(String sku, int quantity, Customer giftFor) {}

  /** Counts every call that a reader could be tempted to make. */
  public static class Customer {
    public final String name;

    Customer(String name) {
      this.name = name;
    }

    public String getName() {
      calls.incrementAndGet();
      return name;
    }

    @Override
    public String toString() {
      return getName();
    }

    @Override
    public int hashCode() {
      return calls.incrementAndGet();
    }

    @Override
    public boolean equals(Object other) {
      return calls.incrementAndGet() < 0;
    }
  }

  static final class WatchedList extends ArrayList<Line> {
    @Override
    public Iterator<Line> iterator() {
      calls.incrementAndGet();
      return super.iterator();
    }

    @Override
    public int size() {
      calls.incrementAndGet();
      return super.size();
    }
  }

  static final List<Customer> customers =
      List.of(new Customer("ada"), new Customer("bob"), new Customer("cy"));

  public static class Order {
    public final int number;
    public final String label;
    public final double weight;
    public final float rate;
    public final long serial;
    public final State state;
    public final Customer customer;
    public final BigDecimal total;
    public final Instant placed;
    public final Date due;
    public final Duration delay;
    public final Optional<String> coupon;
    public final List<Line> lines = new WatchedList();
    public final Map<String, String> tags = new HashMap<>();
    public final Object extra;
    public final String password = SECRET;
    public final int in;
    public final int namespace;
    public final int cost$net;

    Order(int n) {
      number = in = namespace = cost$net = n;
      label = n % 10 == 0 ? null : "order-" + n;
      weight = n / 4.0;
      rate = n % 5 / 10f;
      serial = (1L << 53) + n;
      state = State.values()[n % 3];
      customer = n % 4 == 3 ? null : customers.get(n % 4);
      total = BigDecimal.valueOf(n * 10L, 2);
      placed = Instant.parse("2020-01-01T00:00:00Z").plus(Duration.ofHours(n));
      due = Date.from(placed);
      delay = Duration.ofSeconds(n);
      coupon = Optional.ofNullable(n % 7 == 0 ? "SAVE" : null);
      extra = n % 100 == 0 ? "text" : (Object) n;
      for (int i = 0; i < n % 6; i++) {
        lines.add(new Line("sku" + (n + i) % 9, i, i == 1 ? customers.get(0) : null));
      }
      tags.put("token", SECRET);
      if (n % 2 == 0) {
        tags.put("region", n % 8 == 0 ? "eu" : "us");
      }
    }
  }

  public static final class RushOrder extends Order {
    public final int priority;

    RushOrder(int n) {
      super(n);
      priority = n % 4;
    }
  }

  record Ticket(int number) {}

  record Seat(int number) {}

  record Hall(List<Integer> places) {}

  record Note(String text, int amount) {}

  static final List<Object> held = new ArrayList<>();
  static final List<Seat> seats = new ArrayList<>();

  private Store() {}

  public static Order order(int n) {
    return n % 25 == 0 ? new RushOrder(n) : new Order(n);
  }

  public static void main(String[] args) throws IOException {
    for (int n = 0; n < ORDERS; n++) {
      held.add(order(n));
    }
    for (int n = 0; n < TICKETS; n++) {
      held.add(new Ticket(n));
    }
    for (int n = 0; n < 50; n++) {
      seats.add(new Seat(n));
    }
    held.add(List.of(new Note("=1+1", -5), new Note(HOSTILE, 10), new Note("x".repeat(2000), 200)));
    held.add(List.of(SECRET.toCharArray(), SECRET.getBytes(StandardCharsets.UTF_8)));
    List<Integer> places = new ArrayList<>(Collections.nCopies(50_000, 0));
    for (int n = 0; n < 30; n++) {
      held.add(new Hall(places));
    }
    System.out.println("ready");
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      if (line.equals("reseat")) {
        seats.removeIf(seat -> seat.number() == 25);
        Collections.reverse(seats);
        seats.add(0, new Seat(-1));
        System.gc();
      }
      System.out.println("calls=" + calls);
    }
  }
}
