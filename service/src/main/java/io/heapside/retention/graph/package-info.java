/**
 * Graph algorithms that know nothing of a JVM. They keep all that grows with the graph in {@link
 * io.heapside.retention.graph.Words}, never recurse, and are not safe for several threads.
 */
@NullMarked
package io.heapside.retention.graph;

import org.jspecify.annotations.NullMarked;
