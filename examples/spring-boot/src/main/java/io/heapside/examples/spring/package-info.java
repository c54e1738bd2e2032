@NullMarked
package io.heapside.examples.spring;

import org.jspecify.annotations.NullMarked;
