/** The checks behind the probes. */
@NullMarked
package io.heapside.monitor.health;

import org.jspecify.annotations.NullMarked;
