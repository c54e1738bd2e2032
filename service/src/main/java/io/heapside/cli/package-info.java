/** The commands of {@code java -jar heapside.jar}. */
@NullMarked
package io.heapside.cli;

import org.jspecify.annotations.NullMarked;
