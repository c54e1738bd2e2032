/** Health checks, watches and metrics, wired together. */
@NullMarked
package io.heapside.monitor;

import org.jspecify.annotations.NullMarked;
