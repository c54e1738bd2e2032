package io.heapside.retention.graph;

import java.util.function.ObjLongConsumer;

/** Every long loop ticks, so that it can be watched and stopped, and holds up no safepoint. */
public final class Pace {
  private static final int TICKS_PER_CHECK = 4096;

  private final ObjLongConsumer<String> watcher;
  private String phase = "start";
  private long steps;
  private int ticksLeft = TICKS_PER_CHECK;

  /** The watcher hears the phase and its steps so far, and stops the work by throwing. */
  public Pace(ObjLongConsumer<String> watcher) {
    this.watcher = watcher;
  }

  public void begin(String next) {
    phase = next;
    steps = 0;
    watcher.accept(phase, steps);
  }

  public void tick() {
    if (--ticksLeft == 0) {
      check();
    }
  }

  @SuppressWarnings("ReturnValueIgnored")
  private void check() {
    ticksLeft = TICKS_PER_CHECK;
    steps += TICKS_PER_CHECK;
    // Under Serial and Parallel a compiled counted loop has no safepoint poll. A native call does.
    Thread.holdsLock(this);
    if (steps % (16 * TICKS_PER_CHECK) == 0) {
      watcher.accept(phase, steps);
    }
  }
}
