@NullMarked
package io.heapside.examples.kafka;

import org.jspecify.annotations.NullMarked;
