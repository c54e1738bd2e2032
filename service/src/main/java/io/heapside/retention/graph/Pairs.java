package io.heapside.retention.graph;

/** A list of pairs of ints. */
final class Pairs {
  private final Words words;
  int size;

  Pairs(Words words) {
    this.words = words;
  }

  /** Returns the pair's index. */
  int add(int first, int second) {
    words.put(2L * size + 1, second);
    words.set(2L * size, first);
    return size++;
  }

  int first(int index) {
    return words.get(2L * index);
  }

  void setSecond(int index, int second) {
    words.set(2L * index + 1, second);
  }

  int second(int index) {
    return words.get(2L * index + 1);
  }
}
