package io.heapside.object.model;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which JDK class is read how. A subclass is read as its nearest listed ancestor. Sorted sub-maps
 * are not listed: finding their bounds would call the application's comparator.
 */
final class Containers {
  private static final Map<String, Items.Reader> READERS = new HashMap<>();

  static {
    add(Sequences.prefixOf("elementData", "size"), "ArrayList");
    add(Sequences.prefixOf("elementData", "elementCount"), "Vector");
    add(
        Sequences.prefixOf("queue", "size"),
        "PriorityQueue",
        "concurrent.PriorityBlockingQueue",
        "concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue");
    add(Sequences.allOf("a"), "Arrays$ArrayList");
    add(Sequences.allOf("elements"), "ImmutableCollections$ListN");
    add(
        Sequences.allOf("array"),
        "concurrent.CopyOnWriteArrayList",
        "concurrent.atomic.AtomicReferenceArray");
    add(Sequences::arrayDeque, "ArrayDeque");
    add(Sequences::arrayBlockingQueue, "concurrent.ArrayBlockingQueue");
    add(Sequences::linkedList, "LinkedList");
    add(Sequences::linkedBlockingQueue, "concurrent.LinkedBlockingQueue");
    add(Sequences::linkedBlockingDeque, "concurrent.LinkedBlockingDeque");
    add(
        Sequences::lockFreeQueue,
        "concurrent.ConcurrentLinkedQueue",
        "concurrent.ConcurrentLinkedDeque",
        "concurrent.LinkedTransferQueue");
    add(Sequences::oneOrTwo, "ImmutableCollections$List12", "ImmutableCollections$Set12");
    add(Sequences::immutableSet, "ImmutableCollections$SetN");
    add(Sequences::enumSet, "RegularEnumSet", "JumboEnumSet");
    add(
        Sequences.windowOn("root"),
        "ArrayList$SubList",
        "AbstractList$SubList",
        "ImmutableCollections$SubList");
    add(Sequences.windowOn("expectedArray"), "concurrent.CopyOnWriteArrayList$COWSubList");
    add(
        (walk, list) -> Items.indexed(walk.number(list, "n"), i -> walk.get(list, "element")),
        "Collections$CopiesList");
    add(
        (walk, one) -> Items.indexed(1, i -> walk.get(one, "element")),
        "Collections$SingletonList",
        "Collections$SingletonSet");
    add(
        (walk, empty) -> Items.linked(false, 0, visitor -> {}),
        "Collections$EmptyList",
        "Collections$EmptySet",
        "concurrent.SynchronousQueue");

    add(HashTables::hashMap, "HashMap");
    add(HashTables::hashtable, "Hashtable");
    add(HashTables::weakHashMap, "WeakHashMap");
    add(HashTables::concurrentHashMap, "concurrent.ConcurrentHashMap");
    add(HashTables::identityHashMap, "IdentityHashMap");
    add(HashTables::immutableMap, "ImmutableCollections$MapN");
    add(OrderedMaps::linkedHashMap, "LinkedHashMap");
    add(OrderedMaps::treeMap, "TreeMap");
    add(OrderedMaps::skipListMap, "concurrent.ConcurrentSkipListMap");
    add(OrderedMaps::enumMap, "EnumMap");
    add(OrderedMaps.single("k", "v"), "Collections$SingletonMap");
    add(OrderedMaps.single("k0", "v0"), "ImmutableCollections$Map1");
    add((walk, empty) -> Items.linked(true, 0, visitor -> {}), "Collections$EmptyMap");

    for (String kind : new String[] {"Unmodifiable", "Synchronized", "Checked"}) {
      add(inside("c"), "Collections$" + kind + "Collection");
      add(inside("m"), "Collections$" + kind + "Map");
    }
    add(inside("q"), "Collections$AsLIFOQueue", "concurrent.DelayQueue");
    add(inside("al"), "concurrent.CopyOnWriteArraySet");
    add(inside("map"), "Properties", "jar.Attributes", "concurrent.ConcurrentHashMap$EntrySetView");
    add(
        inside("array"),
        "concurrent.atomic.AtomicIntegerArray",
        "concurrent.atomic.AtomicLongArray");
    READERS.put("java.lang.ProcessEnvironment$StringEnvironment", inside("m"));

    add(view("map", Items::keys), "HashSet", "concurrent.ConcurrentHashMap$KeySetView");
    add(view("map", Items::values), "concurrent.ConcurrentHashMap$ValuesView");
    add(
        view("m", Items::keys),
        "TreeSet",
        "TreeMap$KeySet",
        "Collections$SetFromMap",
        "concurrent.ConcurrentSkipListSet",
        "concurrent.ConcurrentSkipListMap$KeySet");
    add(view("m", Items::values), "concurrent.ConcurrentSkipListMap$Values");
    add(inside("m"), "concurrent.ConcurrentSkipListMap$EntrySet");
    for (String map :
        new String[] {
          "HashMap$", "LinkedHashMap$Linked", "IdentityHashMap$", "WeakHashMap$", "EnumMap$"
        }) {
      add(view("this$0", Items::keys), map + "KeySet");
      add(view("this$0", Items::values), map + "Values");
      add(inside("this$0"), map + "EntrySet");
    }
    // The anonymous classes are the views of Map.of.
    add(view("this$0", Items::keys), "Hashtable$KeySet", "AbstractMap$1");
    add(
        view("this$0", Items::values),
        "Hashtable$ValueCollection",
        "TreeMap$Values",
        "AbstractMap$2");
    add(inside("this$0"), "Hashtable$EntrySet", "TreeMap$EntrySet", "ImmutableCollections$MapN$1");

    // It extends LinkedList, but leaves the inherited fields empty.
    add((walk, view) -> null, "LinkedList$ReverseOrderLinkedListView");
  }

  private Containers() {}

  static Items.@Nullable Reader readerFor(String className) {
    Items.Reader reader = READERS.get(className);
    return reader != null ? reader : ScalaCollections.readerFor(className);
  }

  private static void add(Items.Reader reader, String... namesInJavaUtil) {
    for (String name : namesInJavaUtil) {
      READERS.put("java.util." + name, reader);
    }
  }

  static Items.Reader inside(String field) {
    return view(field, items -> items);
  }

  private static Items.Reader view(String field, UnaryOperator<Items> part) {
    return (walk, view) -> {
      boolean reversed = walk.has(view, "reversed") && walk.flag(view, "reversed");
      Items items = reversed ? null : walk.items(walk.peek(view, field));
      return items == null ? null : part.apply(items);
    };
  }
}
