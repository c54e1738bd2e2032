/**
 * The leaking shop behind {@code java -jar heapside.jar demo}. It has a class loader of its own and
 * uses only the JDK, so to Heapside it is an application like any other.
 */
@NullMarked
package io.heapside.demo;

import org.jspecify.annotations.NullMarked;
