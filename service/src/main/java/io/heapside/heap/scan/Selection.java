package io.heapside.heap.scan;

import io.heapside.object.Visibility;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The instances that a query is about.
 *
 * @param namesakes whether classes of the same name count too, in loaders yet to come
 * @param wanted how many of them to fetch; all are counted
 * @param tagFirst whether to spend a pass over the heap on finding those that no path leads to
 */
public record Selection(
    List<Class<?>> classes, boolean subclasses, boolean namesakes, long wanted, boolean tagFirst) {
  public static final long ALL = Long.MAX_VALUE;

  public Selection(List<Class<?>> classes, boolean subclasses, long wanted) {
    this(classes, subclasses, false, wanted, false);
  }

  public Selection withNamesakes() {
    return new Selection(classes, subclasses, true, wanted, tagFirst);
  }

  /** Adds the namesakes that have been loaded since the name was looked up. */
  public Selection among(Class<?>[] loaded) {
    if (!namesakes) {
      return this;
    }
    Set<String> names = classes.stream().map(Class::getName).collect(Collectors.toSet());
    List<Class<?>> all =
        Arrays.stream(loaded)
            .filter(type -> names.contains(type.getName()) && !Visibility.isOwn(type))
            .toList();
    return new Selection(all, subclasses, true, wanted, tagFirst);
  }

  public boolean matches(Class<?> type) {
    for (Class<?> selected : classes) {
      if (subclasses ? selected.isAssignableFrom(type) : selected == type) {
        return true;
      }
    }
    return false;
  }

  public Selection taggedFirst() {
    return new Selection(classes, subclasses, namesakes, wanted, true);
  }
}
