package io.heapside.monitor.threads;

import java.util.List;

/**
 * Threads that each wait, with no time-out, for a lock that the next one holds.
 *
 * @param isInterruptible whether an interrupt would end one of the waits
 * @param fingerprint equal in two looks only if none of the threads is known to have moved between
 */
public record Deadlock(List<Thread> threads, boolean isInterruptible, List<Long> fingerprint) {}
