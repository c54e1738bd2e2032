/** Thread listings, who waits for whom, and deadlocks. */
@NullMarked
package io.heapside.monitor.threads;

import org.jspecify.annotations.NullMarked;
