/** The interface that both engines implement, and what they share. */
@NullMarked
package io.heapside.heap.scan;

import org.jspecify.annotations.NullMarked;
