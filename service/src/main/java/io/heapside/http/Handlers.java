package io.heapside.http;

/** The objects whose methods serve the {@link Routes}. */
public record Handlers(
    ServiceHandlers service, ObjectHandlers objects, HeapHandlers heap, ScanLogHandlers scanLog) {}
