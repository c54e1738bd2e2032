package io.heapside.object.call;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call or a write that has passed every check. Nothing has changed until its work runs.
 *
 * @param description names the member, and holds no value
 * @param work runs application code, and throws whatever that throws
 */
public record Action(String description, Supplier<@Nullable Object> work) {}
