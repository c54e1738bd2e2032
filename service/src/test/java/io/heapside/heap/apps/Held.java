package io.heapside.heap.apps;

/** An object that says what holds it. */
public final class Held {
  final String holder;
  final Cell graph;

  Held(String holder, Cell graph) {
    this.holder = holder;
    this.graph = graph;
  }
}
