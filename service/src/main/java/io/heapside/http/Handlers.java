package io.heapside.http;

/** The objects whose methods serve the {@link Routes}. */
public record Handlers(
    ServiceHandlers service,
    HealthHandlers health,
    JvmHandlers jvm,
    WatchHandlers watches,
    ThreadHandlers threads,
    ObjectHandlers objects,
    CallHandlers calls,
    LifetimeHandlers lifetimes,
    NativeHandlers natives,
    HeapHandlers heap,
    RetentionHandlers retention,
    ScanLogHandlers scanLog) {}
