/** The engine that forks, marks in the child, and replays paths on the live heap. */
@NullMarked
package io.heapside.heap.snapshot;

import org.jspecify.annotations.NullMarked;
