package io.heapside;

import io.heapside.Sidecars.Owner;
import io.heapside.cli.attach.Endpoint;
import io.heapside.config.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** A sidecar that the application has started. {@code boot.Embedding} calls it by reflection. */
public final class Embedded {
  private final Sidecars sidecars;
  private final AtomicReference<Sidecar> open;
  private final Endpoint endpoint;

  Embedded(Sidecars sidecars, List<String> options) {
    this.sidecars = sidecars;
    Sidecar sidecar =
        Errand.run(() -> sidecars.start(Options.load(options, System.getenv()), Owner.APPLICATION));
    open = new AtomicReference<>(sidecar);
    endpoint = sidecar.endpoint();
  }

  public String url() {
    return endpoint.url();
  }

  public Optional<Path> tokenFile() {
    return endpoint.tokenFile().map(Path::of);
  }

  /** Lets go of the sidecar too, since the application may keep this object. */
  public void close() {
    Sidecar sidecar = open.getAndSet(null);
    if (sidecar != null) {
      Errand.run(
          () -> {
            sidecars.stop(sidecar);
            return sidecar;
          });
    }
  }
}
