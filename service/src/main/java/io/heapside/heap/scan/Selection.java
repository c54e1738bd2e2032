package io.heapside.heap.scan;

import java.util.List;

/**
 * The instances that a query is about.
 *
 * @param wanted how many of them to fetch; all are counted
 * @param tagFirst whether to spend a pass over the heap on finding those that no path leads to
 */
public record Selection(List<Class<?>> classes, boolean subclasses, long wanted, boolean tagFirst) {
  public static final long ALL = Long.MAX_VALUE;

  public Selection(List<Class<?>> classes, boolean subclasses, long wanted) {
    this(classes, subclasses, wanted, false);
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
    return new Selection(classes, subclasses, wanted, true);
  }
}
