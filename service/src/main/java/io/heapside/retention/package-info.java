/**
 * One analysis of the heap's graph at a time: its life, what its types and slots mean, and the way
 * from a node back to a live object.
 */
@NullMarked
package io.heapside.retention;

import org.jspecify.annotations.NullMarked;
