/** The engine that uses standard JVMTI alone, and stops the application for the whole walk. */
@NullMarked
package io.heapside.heap.jvmti;

import org.jspecify.annotations.NullMarked;
