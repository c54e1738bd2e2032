package io.heapside.cli;

import java.nio.file.Path;
import java.util.Optional;

/** What a command needs of a Heapside that runs in its own JVM. */
public interface Service {
  String url();

  /** Empty if the read token came from the environment. */
  Optional<Path> tokenFile();

  String idOf(Object object);
}
