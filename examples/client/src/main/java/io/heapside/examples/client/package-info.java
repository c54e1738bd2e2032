@NullMarked
package io.heapside.examples.client;

import org.jspecify.annotations.NullMarked;
