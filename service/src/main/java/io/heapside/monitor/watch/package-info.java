/** Gauges and readiness conditions over live objects, as the config file defines them. */
@NullMarked
package io.heapside.monitor.watch;

import org.jspecify.annotations.NullMarked;
