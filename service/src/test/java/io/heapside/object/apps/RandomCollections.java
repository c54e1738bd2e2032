package io.heapside.object.apps;

import static java.util.stream.Collectors.joining;

import java.util.*;
import java.util.concurrent.*;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds nested JDK collections from a seed, and prints them through their public interfaces. */
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage"})
public final class RandomCollections {
  /** Keys made of these have one hash, which turns the bins of hash maps into trees. */
  private static final List<String> COLLIDING = List.of("Aa", "BB");

  private static final Comparator<Object> BY_TEXT = Comparator.comparing(RandomCollections::print);

  private static final List<Supplier<Collection<Object>>> COLLECTIONS =
      List.of(
          ArrayList::new,
          LinkedList::new,
          Vector::new,
          Stack::new,
          ArrayDeque::new,
          HashSet::new,
          LinkedHashSet::new,
          CopyOnWriteArrayList::new,
          CopyOnWriteArraySet::new,
          ConcurrentLinkedQueue::new,
          ConcurrentLinkedDeque::new,
          LinkedBlockingQueue::new,
          LinkedBlockingDeque::new,
          LinkedTransferQueue::new,
          ConcurrentHashMap::newKeySet,
          () -> new ArrayBlockingQueue<>(45),
          () -> new TreeSet<>(BY_TEXT),
          () -> new ConcurrentSkipListSet<>(BY_TEXT),
          () -> new PriorityQueue<>(BY_TEXT),
          () -> new PriorityBlockingQueue<>(1, BY_TEXT),
          () -> Collections.newSetFromMap(new IdentityHashMap<>()),
          () -> Collections.asLifoQueue(new ArrayDeque<>()),
          () -> new ArrayList<>() {});

  private static final List<Supplier<Map<Object, Object>>> MAPS =
      List.of(
          HashMap::new,
          LinkedHashMap::new,
          Hashtable::new,
          Properties::new,
          IdentityHashMap::new,
          WeakHashMap::new,
          ConcurrentHashMap::new,
          () -> new TreeMap<>(BY_TEXT),
          () -> new ConcurrentSkipListMap<>(BY_TEXT),
          () -> new LinkedHashMap<>(4, 0.75f, true) {});

  private static final List<UnaryOperator<Collection<Object>>> COLLECTION_FORMS =
      List.of(
          Collections::unmodifiableCollection,
          Collections::synchronizedCollection,
          c -> Collections.checkedCollection(c, Object.class),
          c -> c instanceof List<Object> list ? Collections.unmodifiableList(list) : c,
          c -> c instanceof List<Object> list ? list.subList(c.size() / 3, c.size()) : c,
          c -> c instanceof Set<Object> set ? Collections.synchronizedSet(set) : c,
          c -> c.stream().toList(),
          c -> c.stream().anyMatch(Objects::isNull) ? c : List.copyOf(c),
          c -> c.stream().anyMatch(Objects::isNull) ? c : Set.copyOf(c),
          c -> Arrays.asList(c.toArray()),
          c -> Collections.nCopies(c.size(), "copy"),
          c -> c.isEmpty() ? Collections.emptyList() : Collections.singleton(c.iterator().next()));

  private final Random random;
  private final List<Object> weakKeys = new ArrayList<>();

  RandomCollections(long seed) {
    random = new Random(seed);
  }

  Object container(int depth) {
    int size = random.nextInt(depth == 0 && random.nextInt(3) == 0 ? 40 : 5);
    return switch (random.nextInt(20)) {
      case 0 -> enumSet(size);
      case 1 -> enumMap(size, depth);
      case 2, 3, 4, 5, 6, 7, 8, 9 -> mapForm(map(size, depth));
      default ->
          random.nextInt(3) == 0
              ? pick(COLLECTION_FORMS).apply(collection(size, depth))
              : collection(size, depth);
    };
  }

  private Collection<Object> collection(int size, int depth) {
    Collection<Object> collection = pick(COLLECTIONS).get();
    if (collection instanceof Queue<Object> queue) {
      // Moves the head, so that a ring wraps around.
      for (int i = random.nextInt(50); i > 0; i--) {
        queue.add(i);
        queue.remove();
      }
    }
    for (int i = 0; i < size; i++) {
      Object element = collection instanceof List && random.nextInt(9) == 0 ? null : value(depth);
      if (collection instanceof Deque<Object> deque && random.nextBoolean()) {
        deque.addFirst(element);
      } else {
        collection.add(element);
      }
    }
    if (size > 2) {
      collection.remove(collection.toArray()[1]);
    }
    return collection;
  }

  private Map<Object, Object> map(int size, int depth) {
    Map<Object, Object> map = pick(MAPS).get();
    boolean collide = random.nextBoolean();
    for (int i = 0; i < size; i++) {
      Object key = collide ? collidingKey() : scalar();
      weakKeys.add(key);
      map.put(key, value(depth));
    }
    if (size > 2) {
      map.remove(weakKeys.get(weakKeys.size() - 1));
    }
    boolean takesNull =
        map instanceof HashMap || map instanceof WeakHashMap || map instanceof IdentityHashMap;
    if (takesNull && random.nextInt(4) == 0) {
      map.put(null, null);
    }
    return map;
  }

  private Object mapForm(Map<Object, Object> map) {
    boolean copies = map.keySet().stream().noneMatch(Objects::isNull);
    return switch (random.nextInt(12)) {
      case 0 -> Collections.unmodifiableMap(map);
      case 1 -> Collections.synchronizedMap(map);
      case 2 -> Collections.checkedMap(map, Object.class, Object.class);
      case 3 -> copies ? Map.copyOf(new HashMap<>(map)) : Collections.emptyMap();
      case 4 -> map.keySet();
      case 5 -> map.values();
      case 6 -> Collections.singletonMap(scalar(), map);
      default -> map;
    };
  }

  private Object enumSet(int size) {
    EnumSet<TimeUnit> small = EnumSet.noneOf(TimeUnit.class);
    EnumSet<Character.UnicodeScript> large = EnumSet.noneOf(Character.UnicodeScript.class);
    for (int i = 0; i < size; i++) {
      small.add(pick(List.of(TimeUnit.values())));
      large.add(pick(List.of(Character.UnicodeScript.values())));
    }
    return random.nextBoolean() ? small : large;
  }

  private Object enumMap(int size, int depth) {
    Map<TimeUnit, Object> map = new EnumMap<>(TimeUnit.class);
    for (int i = 0; i < size; i++) {
      map.put(pick(List.of(TimeUnit.values())), random.nextInt(4) == 0 ? null : value(depth));
    }
    return map;
  }

  private Object value(int depth) {
    return depth > 0 && random.nextBoolean() ? container(depth - 1) : scalar();
  }

  private Object scalar() {
    return switch (random.nextInt(3)) {
      case 0 -> random.nextInt(1000);
      case 1 -> random.nextLong();
      default -> "s" + random.nextInt(1000);
    };
  }

  private String collidingKey() {
    return Stream.generate(() -> pick(COLLIDING)).limit(6).collect(joining());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static String print(Object value) {
    if (value instanceof Map<?, ?> map) {
      List<String> entries = new ArrayList<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.add(print(entry.getKey()) + "=" + print(entry.getValue()));
      }
      return print(map.getClass().getName(), map.size(), entries.stream());
    }
    if (value instanceof Collection<?> collection) {
      List<String> elements = new ArrayList<>();
      collection.iterator().forEachRemaining(element -> elements.add(print(element)));
      return print(collection.getClass().getName(), collection.size(), elements.stream());
    }
    return String.valueOf(value);
  }

  /** The immutable sets and maps shuffle their order in each run, so theirs is not compared. */
  public static String print(String type, int length, Stream<String> items) {
    boolean shuffled = type.matches(".*ImmutableCollections.(Set|Map).*");
    return (shuffled ? items.sorted() : items)
        .collect(joining(",", type + ":" + length + "[", "]"));
  }
}
