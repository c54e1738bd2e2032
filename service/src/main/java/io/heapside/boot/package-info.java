/** The way into the private class loader. The host sees these classes, so they use only the JDK. */
@NullMarked
package io.heapside.boot;

import org.jspecify.annotations.NullMarked;
