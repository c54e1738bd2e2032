package io.heapside.object.call.apps;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A target for random requests. It touches all that it is given, so a wrong type would show. */
@SuppressWarnings("unused")
public final class Playground {
  static final Object[] OBJECTS = {
    new Playground(),
    "text",
    5L,
    new int[] {1},
    new String[] {"a"},
    new ArrayList<>(),
    TimeUnit.DAYS,
    int.class
  };
  static long changes;
  static double shared;

  boolean z;
  byte b;
  char c;
  short s;
  int i;
  volatile long j;
  float f;
  double d;
  Integer boxed;
  Number number;
  String text;
  CharSequence chars;
  TimeUnit unit;
  Duration duration;
  int[] ints;
  String[][] table;
  List<Long> longs;
  Map<Integer, String> map;
  Playground next;

  Playground() {}

  Playground(short s, String text) {
    this.s = s;
    this.text = text;
  }

  public static void main(String[] args) throws Exception {
    System.out.println("ready");
    System.in.read();
  }

  void take(byte b, Playground next) {
    changes++;
    this.b = b;
    this.next = next;
  }

  void take(char c, String... rest) {
    changes++;
    this.c = c;
    table = new String[][] {rest};
  }

  void take(Number number, int[] ints) {
    changes++;
    this.number = number;
    this.ints = ints;
  }

  void take(List<Long> longs) {
    changes++;
    this.longs = longs;
  }

  static void take(float f, TimeUnit unit, CharSequence chars) {
    changes++;
    shared = f + (unit == null ? 0 : unit.toNanos(1)) + (chars == null ? 0 : chars.length());
  }

  /** Fails if a field, or an element of one, holds an object of another class than is declared. */
  String state() throws IllegalAccessException {
    List<Object> values = new ArrayList<>();
    for (var field : Playground.class.getDeclaredFields()) {
      Object value = field.get(this);
      values.add(field.getType().isPrimitive() ? value : field.getType().cast(value));
    }
    if (longs != null) {
      longs.forEach((Long item) -> values.add(item));
    }
    if (map != null) {
      map.forEach((Integer key, String value) -> values.add(value));
    }
    return Integer.toHexString(Arrays.deepToString(values.toArray()).hashCode());
  }
}
