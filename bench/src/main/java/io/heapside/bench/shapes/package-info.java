/** Thousands of snapshots of a restless host, to find what goes wrong rarely or leaks slowly. */
@NullMarked
package io.heapside.bench.shapes;

import org.jspecify.annotations.NullMarked;
