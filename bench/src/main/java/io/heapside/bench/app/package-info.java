/** The applications under inspection. They run in child JVMs and use only the JDK. */
@NullMarked
package io.heapside.bench.app;

import org.jspecify.annotations.NullMarked;
