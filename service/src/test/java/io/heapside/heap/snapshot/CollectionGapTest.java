package io.heapside.heap.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CollectionGapTest {
  private static final long MILLI = 1_000_000;
  private static final long EDEN = 100_000;
  private static final long REGION = 1000;

  /** Milliseconds until the fork, while an eden fills at a steady rate, a region at a time. */
  private static long forkTime(long usedAtFirst, long bytesPerMilli, long lifeMillis) {
    for (long now = 0; ; now++) {
      long grown = now * bytesPerMilli / REGION * REGION;
      var filling =
          new CollectionGap.Filling(EDEN, usedAtFirst + grown, grown, REGION, now * MILLI);
      if (usedAtFirst + grown >= EDEN || !filling.isWorthWaitingFor(lifeMillis * MILLI)) {
        return now;
      }
    }
  }

  @Test
  void aCollectionThatIsDueWithinTheChildsLifeGoesFirst() {
    assertThat(forkTime(80_000, 50, 600)).isEqualTo(400);
  }

  @Test
  void oneThatIsFarOffIsNotWaitedFor() {
    assertThat(forkTime(10_000, 50, 600)).isLessThan(20);
  }

  @Test
  void anIdleApplicationWithAFullEdenCostsATenthOfTheChildsLife() {
    assertThat(forkTime(99_000, 0, 600)).isEqualTo(61);
  }

  @Test
  void nothingIsGainedWhereTheChildOutlivesManyCollections() {
    assertThat(forkTime(0, 2000, 600)).isLessThan(5);
  }

  @Test
  void aLongLivedChildWaitsOnlyForWhatIsDueInTwoSeconds() {
    assertThat(forkTime(50_000, 5, 30_000)).isLessThan(250);
  }
}
