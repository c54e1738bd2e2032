package io.heapside.examples.kafka;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterable;
import scala.collection.immutable.Vector;
import scala.collection.mutable.ArrayDeque;
import scala.jdk.javaapi.CollectionConverters;

/** Holds Scala's collections, and prints each with its items as its own iterator gives them. */
final class ScalaZoo {
  static final List<Iterable<?>> ALL = new ArrayList<>();
  static final List<Object> SETTINGS = new ArrayList<>();
  static final Option<String> SOME = Option.apply("here");
  static final Option<String> NONE = Option.empty();

  private ScalaZoo() {}

  public static void main(String[] args) throws IOException {
    for (int size : new int[] {0, 1, 2, 3, 4, 5, 40, 1100}) {
      // "Aa" and "BB" have one hash code.
      List<String> keys =
          IntStream.range(0, size).mapToObj(i -> (i % 2 == 0 ? "Aa" : "BB") + i / 2).toList();
      Map<String, String> entries = new LinkedHashMap<>();
      keys.forEach(key -> entries.put(key, "of-" + key));
      ALL.addAll(sequencesAndSets(CollectionConverters.asScala(keys)));
      ALL.addAll(maps(entries));
    }
    Vector<?> deep = scala.collection.immutable.Vector$.MODULE$.empty();
    for (int i = 0; i < 36_000; i++) {
      deep = (Vector<?>) (i % 3 == 0 ? deep.$plus$colon(i) : deep.$colon$plus(i));
    }
    ALL.add(deep);
    for (int others : new int[] {0, 1, 40}) {
      Map<String, String> settings = new LinkedHashMap<>(Map.of("db.password", "hunter2"));
      IntStream.range(0, others).forEach(i -> settings.put("plain" + i, "visible"));
      SETTINGS.addAll(maps(settings));
    }
    SETTINGS.add(new Tuple2<>("password", "hunter2"));
    ALL.forEach(all -> System.out.println(all.iterator().map(String::valueOf).mkString(" ")));
    System.out.println("ready");
    System.in.read();
  }

  private static List<Iterable<?>> sequencesAndSets(Iterable<String> items) {
    ArrayDeque<String> wrapped = scala.collection.mutable.ArrayDeque$.MODULE$.from(items);
    wrapped.prepend("first");
    return List.of(
        items,
        items.toList(),
        items.toVector(),
        items.toSet(),
        items.toBuffer(),
        wrapped,
        scala.collection.immutable.ArraySeq$.MODULE$.untagged().from(items),
        scala.collection.mutable.ListBuffer$.MODULE$.from(items),
        scala.collection.immutable.HashSet$.MODULE$.from(items),
        scala.collection.mutable.HashSet$.MODULE$.from(items),
        scala.collection.mutable.LinkedHashSet$.MODULE$.from(items));
  }

  private static List<Iterable<?>> maps(Map<String, String> entries) {
    scala.collection.Map<String, String> map = CollectionConverters.asScala(entries);
    return List.of(
        map,
        scala.collection.immutable.Map$.MODULE$.from(map),
        scala.collection.immutable.HashMap$.MODULE$.from(map),
        scala.collection.mutable.HashMap$.MODULE$.from(map),
        scala.collection.mutable.LinkedHashMap$.MODULE$.from(map));
  }
}
