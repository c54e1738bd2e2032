package io.heapside.heap;

import io.heapside.heap.scan.Selection;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The last few results, for callers who pass {@code maxAge}. It keeps nothing alive. */
final class RecentInstances {
  private static final int MAX_RESULTS = 32;

  private record Entry(
      List<WeakReference<Object>> classes,
      boolean subclasses,
      boolean namesakes,
      long count,
      long bytes,
      ScanCost cost,
      List<WeakReference<Object>> objects,
      long expected) {

    boolean isAbout(Selection selection) {
      return subclasses == selection.subclasses()
          && namesakes == selection.namesakes()
          && alive(classes).equals(selection.classes());
    }
  }

  private final Deque<Entry> entries = new ArrayDeque<>();

  void put(Selection selection, ListedInstances result) {
    Entry entry =
        new Entry(
            weakly(selection.classes()),
            selection.subclasses(),
            selection.namesakes(),
            result.count(),
            result.bytes(),
            result.cost(),
            weakly(result.objects()),
            result.objects().size() + result.missing());
    synchronized (entries) {
      entries.removeIf(old -> old.isAbout(selection) && old.expected() <= entry.expected());
      entries.addFirst(entry);
      while (entries.size() > MAX_RESULTS
          || entries.stream().mapToLong(Entry::expected).sum() > ListedInstances.MAX) {
        entries.removeLast();
      }
    }
  }

  @Nullable ListedInstances find(Selection selection, ScanOptions options) {
    synchronized (entries) {
      for (Entry entry : entries) {
        long expected = Math.min(entry.count(), selection.wanted());
        if (options.accepts(entry.cost())
            && entry.expected() >= expected
            && entry.isAbout(selection)) {
          List<Object> objects = alive(entry.objects()).stream().limit(expected).toList();
          return new ListedInstances(
              entry.count(), entry.bytes(), entry.cost(), objects, expected - objects.size());
        }
      }
      return null;
    }
  }

  private static List<WeakReference<Object>> weakly(List<?> objects) {
    return objects.stream().map(object -> new WeakReference<Object>(object)).toList();
  }

  private static List<Object> alive(List<WeakReference<Object>> references) {
    return references.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
  }
}
