/**
 * The annotation processor. {@code BindingReader} turns javac's elements into {@code BoundClass}
 * records, and {@code ClassHeader} and {@code OnLoadSource} turn those into C++.
 */
@NullMarked
package io.heapside.bridge.generator;

import org.jspecify.annotations.NullMarked;
