package io.heapside.bench.report;

/** A table that holds Heapside's medians to absolute limits. */
public final class Limits {
  private final Table table = new Table("Cost", "Heapside", "Basis", "Target", "Result");

  /** The limit is in the unit of the samples. The basis says what they were derived from. */
  public void atMost(String cost, Samples ours, String basis, double limit) {
    String target = Samples.format(limit) + " " + ours.unit();
    table.row(cost, ours, basis, target, Targets.verdict(ours.median() <= limit));
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
