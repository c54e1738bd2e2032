package io.heapside.retention.graph;

import java.util.ArrayList;
import java.util.List;

/** A workspace that closes all that it has given out. */
public final class Scratch implements Workspace, AutoCloseable {
  private final Workspace source;
  private final List<Words> given = new ArrayList<>();

  public Scratch(Workspace source) {
    this.source = source;
  }

  @Override
  public Words growable(long capacity) {
    Words words = source.growable(capacity);
    given.add(words);
    return words;
  }

  @Override
  public void close() {
    given.forEach(Words::close);
    given.clear();
  }
}
