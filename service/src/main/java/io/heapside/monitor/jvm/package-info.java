/** What the JVM says about its memory, collectors and flags. */
@NullMarked
package io.heapside.monitor.jvm;

import org.jspecify.annotations.NullMarked;
