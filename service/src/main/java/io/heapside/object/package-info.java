/** Ids, class look-up, summaries and paths: how a caller names and sees the host's objects. */
@NullMarked
package io.heapside.object;

import org.jspecify.annotations.NullMarked;
