/** The way into a running JVM on Linux, and what is said across it. */
@NullMarked
package io.heapside.cli.attach;

import org.jspecify.annotations.NullMarked;
