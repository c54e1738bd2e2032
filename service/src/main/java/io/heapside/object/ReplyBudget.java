package io.heapside.object;

/** Bounds one reply, whatever its depth and limits multiply to. */
final class ReplyBudget {
  private static final int LISTED_IDS = 10_000;

  private long values = 500_000;
  private long characters = 8_000_000;

  /** With a listing's own ids on top, a reply still never makes one of its ids lapse. */
  private long ids = Math.min(Handles.CAPACITY * 4L / 5, Handles.capacityNow() - LISTED_IDS);

  boolean isSpent() {
    return values <= 0 || characters <= 0 || ids <= 0;
  }

  void spendValue() {
    values--;
  }

  void spendId() {
    ids--;
  }

  void spendCharacters(int count) {
    characters -= count;
  }
}
