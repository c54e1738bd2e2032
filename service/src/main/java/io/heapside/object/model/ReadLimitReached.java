package io.heapside.object.model;

/** A reader has used up its reads. The answer that it was working on is unknown, not empty. */
public final class ReadLimitReached extends RuntimeException {
  ReadLimitReached() {
    super("the limit on reads inside collections is reached", null, false, false);
  }
}
