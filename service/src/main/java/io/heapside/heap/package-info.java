/**
 * Heap queries: {@link io.heapside.heap.Heap} schedules scans, within their budgets, on either
 * engine.
 */
@NullMarked
package io.heapside.heap;

import org.jspecify.annotations.NullMarked;
