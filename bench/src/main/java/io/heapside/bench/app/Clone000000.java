package io.heapside.bench.app;

/** The pattern for many classes, which differ only in the digits of their names. */
public final class Clone000000 {}
