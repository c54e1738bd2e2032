package io.heapside.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The matches counted by value. Each group's count is exact.
 *
 * @param distinct how many groups there are, whatever the limit
 * @param ungrouped matches whose values came after there was no room for another group
 */
public record GroupPage(Totals totals, List<Group> groups, int distinct, long ungrouped) {
  /** The value is as {@code Evaluator.key} gives it. */
  public record Group(@Nullable Object value, long count) {}
}
