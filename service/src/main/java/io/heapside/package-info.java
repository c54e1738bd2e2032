/** The entry points, and the wiring behind them. */
@NullMarked
package io.heapside;

import org.jspecify.annotations.NullMarked;
