/** Thousands of snapshots of a restless host, to find what goes wrong rarely or leaks slowly. */
@NullMarked
package io.heapside.bench.soak;

import org.jspecify.annotations.NullMarked;
