package io.heapside.bench.app;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** With its key, its map entry, its name and its list, nine objects of the reference heap. */
public final class Session {
  /** What a session's list holds. */
  public record Item(int sku) {}

  final int serial;
  final String name;
  final @Nullable Session earlier;
  List<Item> items;
  int updates;

  Session(int serial, @Nullable Session earlier) {
    this.serial = serial;
    this.name = nameOf(serial);
    this.earlier = earlier;
    items = listOf(serial);
  }

  public static String nameOf(int serial) {
    return "user-" + serial;
  }

  static String keyOf(int serial) {
    return "session-" + serial;
  }

  /** Allocates nothing that lasts. */
  void touch() {
    updates++;
  }

  /** Leaves young objects in an old one, which gives each collection much to do. */
  void renew() {
    items = listOf(++updates);
  }

  private static List<Item> listOf(int sku) {
    List<Item> list = new ArrayList<>(1);
    list.add(new Item(sku));
    return list;
  }
}
