package io.heapside.bench.app;

import org.jspecify.annotations.Nullable;

/** What the {@link ShapeApp}'s structures are made of. */
public final class Cell {
  final int serial;
  @Nullable Object left;
  @Nullable Object right;

  Cell(int serial) {
    this.serial = serial;
  }
}
