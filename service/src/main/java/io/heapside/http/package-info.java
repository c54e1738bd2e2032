/** Routes, access and replies. A handler parses, calls one operation and writes JSON. */
@NullMarked
package io.heapside.http;

import org.jspecify.annotations.NullMarked;
