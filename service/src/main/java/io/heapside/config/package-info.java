/** The options, and the syntax of their values. */
@NullMarked
package io.heapside.config;

import org.jspecify.annotations.NullMarked;
