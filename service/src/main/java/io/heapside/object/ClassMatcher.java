package io.heapside.object;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@code match} parameter, tested against type names. Plain text matches anywhere in a name.
 * With {@code *} for any run of characters, it must match the whole name or the name without its
 * package. Letter case and the choice among {@code . $ /} do not matter.
 */
public final class ClassMatcher implements Predicate<String> {
  private final List<String> parts;

  /** Null matches every class. */
  public ClassMatcher(@Nullable String pattern) {
    String folded = pattern == null ? "" : ClassNames.folded(ClassNames.clean(pattern));
    parts = List.of(folded.split("\\*", -1));
  }

  @Override
  public boolean test(String typeName) {
    String name = ClassNames.folded(typeName);
    if (parts.size() == 1) {
      return name.contains(parts.get(0));
    }
    return matchesWhole(name)
        || matchesWhole(ClassNames.folded(ClassNames.lastPart(typeName)))
        || matchesWhole(ClassNames.lastPart(name));
  }

  /** Takes each part at its first place, so unlike a regular expression it never backtracks. */
  private boolean matchesWhole(String name) {
    if (!name.startsWith(parts.get(0))) {
      return false;
    }
    int from = parts.get(0).length();
    for (String part : parts.subList(1, parts.size() - 1)) {
      int at = name.indexOf(part, from);
      if (at < 0) {
        return false;
      }
      from = at + part.length();
    }
    String last = parts.get(parts.size() - 1);
    return name.length() - last.length() >= from && name.endsWith(last);
  }
}
