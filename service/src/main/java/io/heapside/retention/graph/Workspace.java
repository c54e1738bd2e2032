package io.heapside.retention.graph;

/** Where an algorithm gets its arrays. */
public interface Workspace {
  /** Of length zero, and costing only what is ensured later. */
  Words growable(long capacity);

  default Words zeroed(long length) {
    Words words = growable(length);
    try {
      words.ensure(length);
      return words;
    } catch (RuntimeException | Error e) {
      words.close();
      throw e;
    }
  }
}
