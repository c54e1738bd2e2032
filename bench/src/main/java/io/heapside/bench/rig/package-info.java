/** Starts host JVMs with a tool inside, and talks to both. */
@NullMarked
package io.heapside.bench.rig;

import org.jspecify.annotations.NullMarked;
