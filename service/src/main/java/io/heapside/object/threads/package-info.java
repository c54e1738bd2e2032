/** Finds and reads the host's threads without calling a method that it could override. */
@NullMarked
package io.heapside.object.threads;

import org.jspecify.annotations.NullMarked;
