package io.heapside.cli;

import io.heapside.cli.attach.Endpoint;

/** What a command needs of a Heapside that runs in its own JVM. */
public interface Service {
  Endpoint endpoint();

  String idOf(Object object);
}
