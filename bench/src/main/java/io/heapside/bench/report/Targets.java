package io.heapside.bench.report;

/** A table that holds Heapside's medians to a ratio of a peer's. */
public final class Targets {
  private final Table table =
      new Table("Work", "Heapside", "Peer", "Peer's figure", "Ratio", "Target", "Result");

  /** Heapside's figure should be at most the peer's divided by {@code divisor}. */
  public void atMost(String work, Samples ours, String peer, Samples theirs, int divisor) {
    boolean met = ours.median() * divisor <= theirs.median();
    table.row(work, ours, peer, theirs, ratio(ours, theirs), "1/" + divisor, verdict(met));
  }

  /** As {@link #atMost}, for a peer that was stopped, and whose true figure is thus greater. */
  public void atMostOfStopped(String work, Samples ours, String peer, Samples theirs, int divisor) {
    String result = ours.median() * divisor <= theirs.median() ? verdict(true) : "unknown";
    table.row(
        work,
        ours,
        peer,
        "more than " + theirs,
        "under " + ratio(ours, theirs),
        "1/" + divisor,
        result);
  }

  /** Heapside's figure should be at least the peer's times {@code factor}. */
  public void atLeast(String work, Samples ours, String peer, Samples theirs, int factor) {
    boolean met = ours.median() >= theirs.median() * factor;
    table.row(work, ours, peer, theirs, ratio(ours, theirs), factor + "x", verdict(met));
  }

  public static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  public static String ratio(Samples ours, Samples theirs) {
    if (ours.median() <= 0 || theirs.median() <= 0) {
      return "none";
    }
    double ratio = ours.median() / theirs.median();
    return ratio < 1 ? "1/" + Samples.format(1 / ratio) : Samples.format(ratio) + "x";
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
