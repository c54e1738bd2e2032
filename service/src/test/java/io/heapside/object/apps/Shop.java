package io.heapside.object.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Objects to navigate and page through, and classes to look up. */
@SuppressWarnings({"unused", "JdkObsolete"})
public final class Shop {
  record Item(String sku, int quantity) {}

  record Cart(List<Item> items, Optional<Item> gift, Item none) {}

  static class Link {
    Link next;
  }

  /** A namesake of {@link Map.Entry}. */
  static class Entry {}

  static class Node {}

  static class Dormant {
    static int answer = 42;

    static {
      System.out.println("Dormant was initialized");
    }
  }

  public static class Plugin implements Runnable {
    static String home = "here";
    Dormant neverLoaded;

    @Override
    public void run() {}

    static long[] convert(int count, Dormant from) {
      return new long[count];
    }
  }

  /** Counts the calls that a careless reader could make. */
  static class PluginLoader extends URLClassLoader {
    static int calls;

    PluginLoader(URL classes) {
      super("my plugins", new URL[] {classes}, null);
    }

    @Override
    public String getName() {
      return "call " + calls++;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      calls++;
      return super.findClass(name);
    }
  }

  static final Cart cart =
      new Cart(List.of(new Item("a", 1), new Item("b", 2)), Optional.of(new Item("c", 3)), null);
  static final Map<Object, String> labels =
      new HashMap<>(
          Map.of(
              "eu.west",
              "dotted",
              "size",
              "key",
              42,
              "int",
              "42",
              "text",
              7L,
              "long",
              TimeUnit.DAYS,
              "enum",
              "a\"]",
              "quoted"));
  static final List<Integer> numbers = new LinkedList<>(IntStream.range(0, 250).boxed().toList());
  static final List<String> essays = List.of("abc😀".repeat(3000));
  static final Node node = new Node();
  static final Link cycle = new Link();
  static final Object wide = nested(6);
  static final List<Object> many = Stream.generate(Object::new).limit(120_000).toList();
  static final Runnable lambda = () -> {};
  static final List<Object> classes = new ArrayList<>(List.of(Entry.class, Dormant.class));
  static final TreeMap<Integer, Integer> knotted = new TreeMap<>(Map.of(1, 1));
  static Link chain;
  static Object fleeting = new Item("gone", 0);

  private Shop() {}

  /** A hundred to the power of the depth, if every path is followed. */
  private static Object nested(int depth) {
    return depth == 0 ? "x".repeat(900) : Collections.nCopies(100, nested(depth - 1));
  }

  public static void main(String[] args) throws Exception {
    cycle.next = new Link();
    cycle.next.next = cycle;
    for (int i = 0; i < 100_000; i++) {
      Link link = new Link();
      link.next = chain;
      chain = link;
    }
    knot();
    URL path = Shop.class.getProtectionDomain().getCodeSource().getLocation();
    for (int i = 0; i < 2; i++) {
      classes.add(Class.forName(Shop.class.getName() + "$Plugin", true, new PluginLoader(path)));
    }
    PluginLoader.calls = 0;
    System.out.println("ready " + lambda.getClass().getName());
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLine(); ) {
      if (in.nextLine().equals("load")) {
        classes.add(disposable(path));
      } else {
        fleeting = null;
        classes.subList(4, classes.size()).clear();
        System.gc();
      }
      System.out.println("done");
    }
  }

  /** Does to the tree what unsynchronized writers can: an iterator would never return. */
  private static void knot() throws ReflectiveOperationException {
    Object root = knotted.entrySet().iterator().next();
    Field left = root.getClass().getDeclaredField("left");
    if (left.trySetAccessible()) {
      left.set(root, root);
    }
  }

  private static Object disposable(URL path) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[] {path}, null);
    return loader.loadClass(Disposable.class.getName()).getConstructor().newInstance();
  }

  public static class Disposable {}
}
