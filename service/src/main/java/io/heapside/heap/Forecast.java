package io.heapside.heap;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which engine a scan would get now, and why.
 *
 * @param engine "none" if the scan would be refused
 */
public record Forecast(String engine, String reason, @Nullable Duration pause) {}
