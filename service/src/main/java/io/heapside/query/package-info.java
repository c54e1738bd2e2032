/**
 * Filters, sorts, groups and pages the live instances that {@link io.heapside.heap.Heap} finds,
 * within bounded memory and time. Start at {@link io.heapside.query.Queries}.
 */
@NullMarked
package io.heapside.query;

import org.jspecify.annotations.NullMarked;
