/** The command line of the benchmarks. */
@NullMarked
package io.heapside.bench;

import org.jspecify.annotations.NullMarked;
