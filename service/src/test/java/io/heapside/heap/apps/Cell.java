package io.heapside.heap.apps;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A node of a random graph. */
public class Cell {
  Object first;
  Object second;

  @SuppressWarnings("unused")
  static class Padded extends Cell {
    byte small;
    long large;
    Object third;
  }

  static final class Derived extends Padded {
    Cell[][] grid;
  }

  /** Shares nodes, has cycles, and leaves some of the nodes that it makes as garbage. */
  static Cell randomGraph(Random random, int size) {
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      cells.add(
          switch (random.nextInt(3)) {
            case 0 -> new Cell();
            case 1 -> new Padded();
            default -> new Derived();
          });
    }
    for (Cell cell : cells) {
      cell.first = cells.get(random.nextInt(size));
      if (cell instanceof Derived derived && random.nextInt(4) == 0) {
        derived.grid =
            new Cell[random.nextInt(3)][random.nextInt(50) == 0 ? 700 : random.nextInt(4)];
        for (Cell[] row : derived.grid) {
          for (int i = 0; i < row.length; i += 1 + random.nextInt(40)) {
            row[i] = cells.get(random.nextInt(size));
          }
        }
      } else if (cell instanceof Padded padded && random.nextBoolean()) {
        padded.third = cells.get(random.nextInt(size));
      }
    }
    Cell root = new Cell();
    root.first = cells.subList(0, 5).toArray(new Cell[0]);
    return root;
  }
}
