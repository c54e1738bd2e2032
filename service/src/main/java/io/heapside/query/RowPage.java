package io.heapside.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a result. It keeps its objects alive, so let it go with the request.
 *
 * @param truncated whether matches follow this page; with no cursor, the result could not hold them
 * @param retained for each row its retained bytes, if they were asked for
 */
public record RowPage(
    Totals totals,
    int offset,
    List<Object> rows,
    boolean truncated,
    @Nullable String nextCursor,
    @Nullable List<Long> retained) {}
