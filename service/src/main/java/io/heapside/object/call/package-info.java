/**
 * Calls, construction and field writes. A request is first checked into an {@link
 * io.heapside.object.call.Action}, which then runs; both happen on a {@link
 * io.heapside.object.call.CallPool}. docs/calls.md has the rules.
 */
@NullMarked
package io.heapside.object.call;

import org.jspecify.annotations.NullMarked;
