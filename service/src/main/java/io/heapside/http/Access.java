package io.heapside.http;

/** What a token allows. Each level includes those before it. */
enum Access {
  NONE,
  METRICS,
  READ,
  ADMIN;

  boolean includes(Access other) {
    return compareTo(other) >= 0;
  }
}
