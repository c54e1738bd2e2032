/** What every other package needs: errors for the caller, threads, and the log. */
@NullMarked
package io.heapside.base;

import org.jspecify.annotations.NullMarked;
