/**
 * What a live object holds, read from its fields alone. Nothing here runs application code, loads
 * or initializes an application class, takes an application lock or writes to an object. Start at
 * {@link io.heapside.object.model.ValueReader}.
 */
@NullMarked
package io.heapside.object.model;

import org.jspecify.annotations.NullMarked;
