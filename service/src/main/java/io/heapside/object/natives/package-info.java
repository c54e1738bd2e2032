/** Where native methods lead. docs/native.md has the rules. */
@NullMarked
package io.heapside.object.natives;

import org.jspecify.annotations.NullMarked;
