/** The side-by-side measurements. */
@NullMarked
package io.heapside.bench.scenario;

import org.jspecify.annotations.NullMarked;
