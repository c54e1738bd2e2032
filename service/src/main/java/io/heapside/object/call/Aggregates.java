package io.heapside.object.call;

import io.heapside.object.call.Fit.Level;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fits JSON arrays and objects to arrays, collections and maps, item by item. */
final class Aggregates {
  /** The first that the declared type accepts is used. */
  @SuppressWarnings("JdkObsolete") // LinkedList is the Queue that takes null.
  private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          LinkedList::new,
          ArrayDeque::new,
          TreeSet::new,
          CopyOnWriteArrayList::new);

  private static final List<Supplier<Map<@Nullable Object, @Nullable Object>>> MAPS =
      List.of(LinkedHashMap::new, TreeMap::new, ConcurrentHashMap::new, Properties::new);

  private final Converter converter;
  private final boolean converts;

  Aggregates(Converter converter, boolean converts) {
    this.converter = converter;
    this.converts = converts;
  }

  Fit elements(List<Argument> elements, JavaType type) {
    JavaType component = type.component();
    JavaType elementType = component != null ? component : type.argument(0);
    Items items = new Items(elements.size(), i -> converter.fit(elements.get(i), elementType));
    if (component != null) {
      Fit array = whole(items, values -> array(component, values));
      return array.fits() && component.load() == null
          ? Fit.none("needs the class " + component.name() + ", which cannot be loaded")
          : array;
    }
    return container(
        COLLECTIONS, type, "an array", items, (collection, values) -> collection.addAll(values));
  }

  Fit entries(Map<String, Argument> entries, JavaType type) {
    List<Argument> flat = new ArrayList<>();
    entries.forEach((key, value) -> flat.addAll(List.of(new Argument.Literal(key), value)));
    Items items = new Items(flat.size(), i -> converter.fit(flat.get(i), type.argument(i % 2)));
    return container(
        MAPS,
        type,
        "a map",
        items,
        (map, values) -> {
          for (int i = 0; i < values.size(); i += 2) {
            map.put(values.get(i), values.get(i + 1));
          }
        });
  }

  /** Fitted once to check and again to build, so that a long list is not kept for each overload. */
  private record Items(int count, IntFunction<Fit> fit) {}

  private interface Filler<T> {
    void fill(T container, List<@Nullable Object> values);
  }

  private <T> Fit container(
      List<Supplier<T>> kinds, JavaType type, String sent, Items items, Filler<T> filler) {
    for (int i = 0; i < (converts ? kinds.size() : 1); i++) {
      T container = kinds.get(i).get();
      if (type.accepts(container.getClass())) {
        Fit fit =
            whole(
                items,
                values -> {
                  filler.fill(container, values);
                  return container;
                });
        return i == 0 ? fit : fit.atBest(Level.CONVERTED);
      }
    }
    return Fit.none("is " + sent + ", which cannot become a " + type.name());
  }

  private static Fit whole(Items items, Function<List<@Nullable Object>, Object> build) {
    Level level = Level.STRICT;
    for (int i = 0; i < items.count(); i++) {
      Fit item = items.fit().apply(i);
      if (!item.fits()) {
        return Fit.none("has an item that " + item.fault());
      }
      level = level.worse(item.level());
    }
    return Fit.of(
        level,
        () -> {
          List<@Nullable Object> values = new ArrayList<>(items.count());
          for (int i = 0; i < items.count(); i++) {
            values.add(items.fit().apply(i).value().get());
          }
          return build.apply(values);
        });
  }

  private static Object array(JavaType component, List<@Nullable Object> values) {
    Object array = Array.newInstance(component.load(), values.size());
    for (int i = 0; i < values.size(); i++) {
      Array.set(array, i, values.get(i));
    }
    return array;
  }
}
