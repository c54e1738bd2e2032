/** Figures, and the Markdown that shows them. */
@NullMarked
package io.heapside.bench.report;

import org.jspecify.annotations.NullMarked;
