package io.heapside.retention.report;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Replay;
import io.heapside.retention.TypeKind;
import io.heapside.retention.Types;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.TreeWalk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds class loaders that should have died. One has leaked if it says that it is stopped or
 * closed; or if it says nothing, the way to it leads through one of its own classes, and another
 * loader has a class of the same name. Its family is itself, its child loaders, their classes and
 * those classes' instances.
 */
final class LeakedLoaders {
  private static final int MAX_LOADERS = 20_000;

  private final Inquiry inquiry;
  private final Types types;
  private final ValueReader reader;
  private final Map<Integer, ClassLoader> loaders = new HashMap<>();
  private final IdentityHashMap<ClassLoader, Integer> families = new IdentityHashMap<>();

  /** By family: its loader's node. */
  private final List<Integer> heads = new ArrayList<>();

  private final boolean[] isLoader;
  private final int[] familyOfType;

  LeakedLoaders(Inquiry inquiry) {
    this.inquiry = inquiry;
    types = inquiry.types();
    reader = inquiry.reader(true);
    isLoader = types.matching(ClassLoader.class::isAssignableFrom);
    Replay replay = new Replay(inquiry);
    inquiry.forEachNode(
        node -> {
          if (isLoader[inquiry.graph().type(node)]
              && loaders.size() < MAX_LOADERS
              && replay.placeOf(node).object() instanceof ClassLoader loader) {
            loaders.put(node, loader);
          }
        });
    Map<String, Integer> namesakes = new HashMap<>();
    IntStream.range(0, types.count())
        .filter(type -> !types.isPermanent(type))
        .forEach(type -> namesakes.merge(types.name(type), 1, Integer::sum));
    loaders.forEach(
        (node, loader) -> {
          if (hasLeaked(node, loader, namesakes)) {
            families.put(loader, heads.size());
            heads.add(node);
          }
        });
    familyOfType =
        IntStream.range(0, types.count()).map(type -> familyOf(loaderOf(type))).toArray();
  }

  private boolean hasLeaked(int node, ClassLoader loader, Map<String, Integer> namesakes) {
    // Tomcat's loaders have a lifecycle state.
    Object state = scalarAt(loader, "state");
    if (state != null && Set.of("STARTED", "STOPPED", "DESTROYED").contains(state.toString())) {
      return !state.toString().equals("STARTED");
    }
    if (scalarAt(loader, "ucp", "closed") instanceof Boolean closed && closed) {
      return true;
    }
    int through = types.describedBy(inquiry.parent(node));
    return through >= 0
        && loaderOf(through) == loader
        && namesakes.getOrDefault(types.name(through), 0) > 1
        && !isRunning(loader.getParent());
  }

  private boolean isRunning(@Nullable ClassLoader parent) {
    return parent != null && "STARTED".equals(String.valueOf(scalarAt(parent, "state")));
  }

  private @Nullable Object scalarAt(Object object, String... names) {
    Value value = reader.bare(object);
    for (String name : names) {
      value = value == null ? null : reader.field(value, name);
    }
    return value == null ? null : reader.scalar(value);
  }

  private @Nullable ClassLoader loaderOf(int type) {
    Class<?> loaded = types.classOf(type);
    return loaded == null || types.isPermanent(type) ? null : loaded.getClassLoader();
  }

  private int familyOf(@Nullable ClassLoader loader) {
    int family = -1;
    for (ClassLoader above = loader; above != null; above = above.getParent()) {
      family = families.getOrDefault(above, family);
    }
    return family;
  }

  /** Negative for a node outside every family. */
  int familyOf(int node) {
    if (heads.isEmpty()) {
      return -1;
    }
    int type = inquiry.graph().type(node);
    int described = types.kind(type) == TypeKind.CLASS ? types.describedBy(node) : -1;
    if (described >= 0) {
      return familyOfType[described];
    }
    return Math.max(familyOfType[type], isLoader[type] ? familyOf(loaders.get(node)) : -1);
  }

  /** One for each holder of leaked loaders. */
  List<Finding> findings(TreeWalk walk, Holders holders) {
    if (heads.isEmpty()) {
      return List.of();
    }
    long[] bytes = walk.retainedByGroup(heads.size(), this::familyOf);
    return IntStream.range(0, heads.size())
        .filter(family -> bytes[family] > 0)
        .boxed()
        .collect(Collectors.groupingBy(family -> holders.of(pinOf(family))))
        .values()
        .stream()
        .map(alike -> finding(alike, bytes, walk))
        .toList();
  }

  private Finding finding(List<Integer> alike, long[] bytes, TreeWalk walk) {
    int largest = alike.stream().max(Comparator.comparingLong(each -> bytes[each])).orElseThrow();
    boolean[] included = new boolean[heads.size()];
    alike.forEach(family -> included[family] = true);
    return new Finding(
        Finding.Kind.CLASS_LOADER,
        alike.stream().mapToLong(family -> bytes[family]).sum(),
        alike.size(),
        heads.get(largest),
        pinOf(largest),
        visitor ->
            walk.outermost(
                Graph.ROOT, node -> familyOf(node) >= 0 && included[familyOf(node)], visitor),
        null);
  }

  /** Where the path to the family's loader enters the family. */
  private int pinOf(int family) {
    int pin = heads.get(family);
    for (int node = pin; node != Graph.ROOT; node = inquiry.parent(node)) {
      inquiry.pace().tick();
      pin = familyOf(node) == family ? node : pin;
    }
    return pin;
  }
}
