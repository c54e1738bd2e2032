package io.heapside.object.filter;

import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place in an expression that may mean nothing for some objects, but is a mistake if it does so
 * for all: a field that none has, or an equality between kinds that are never equal. Safe for many
 * threads.
 */
final class Doubt {
  private static final int LISTED_FIELDS = 100;

  private volatile boolean cleared;
  private volatile @Nullable Problem suspicion;

  Doubt(boolean cleared) {
    this.cleared = cleared;
  }

  static Problem unknownField(String name, String owner, Collection<String> real) {
    List<String> listed = real.stream().limit(LISTED_FIELDS).toList();
    String fields =
        listed.isEmpty() ? "It has none." : "Its fields are " + String.join(", ", listed) + ".";
    return new Problem(
            Problem.Kind.BAD_REQUEST,
            "%s has no field '%s'.%s %s"
                .formatted(owner, name, NearestNames.hint(name, real), fields))
        .with("fields", listed);
  }

  void clear() {
    if (!cleared) {
      cleared = true;
    }
  }

  void raise(Supplier<Problem> problem) {
    if (!cleared && suspicion == null) {
      suspicion = problem.get();
    }
  }

  @Nullable Problem remaining() {
    return cleared ? null : suspicion;
  }
}
