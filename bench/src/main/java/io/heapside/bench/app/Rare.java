package io.heapside.bench.app;

/** The class that queries look for. Serials below {@link #LIVE} are reachable, the rest garbage. */
public record Rare(int serial) {
  public static final int LIVE = 100;
  public static final int UNREACHABLE = 50;
}
