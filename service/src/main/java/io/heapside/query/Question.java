package io.heapside.query;

import io.heapside.object.filter.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which instances a caller wants, and in what order.
 *
 * @param key what to sort or group by
 * @param limit rows or groups on the first page
 * @param admin whether the caller holds the admin token, from which nothing is masked
 */
public record Question(
    List<Class<?>> classes,
    boolean subclasses,
    boolean anyLoader,
    @Nullable Expression where,
    @Nullable Expression key,
    boolean descending,
    int limit,
    boolean admin) {}
