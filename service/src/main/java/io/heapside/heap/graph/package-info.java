/** Has either engine export the heap's graph to a file, and provides files to analyse it in. */
@NullMarked
package io.heapside.heap.graph;

import org.jspecify.annotations.NullMarked;
