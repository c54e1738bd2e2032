package io.heapside.harness;

/** The two ways in which Heapside gets into a host. */
public enum Arrival {
  AGENT,
  ATTACH;

  /** Starts the host. With {@link #ATTACH}, it has no Heapside until {@link #enter}. */
  public Host launch(HostBuilder builder) {
    return this == AGENT ? builder.start() : builder.withoutAgent().launch();
  }

  /** Returns once Heapside listens, with the builder's options. */
  public void enter(Host host, HostBuilder builder) {
    if (this == ATTACH) {
      Ran.heapside("attach", host.pid(), builder.agentArguments()).succeeded();
    }
    host.url();
  }

  /** Leaves the host as an operator would. */
  public void leave(Host host) {
    if (this == ATTACH) {
      Ran.heapside("detach", host.pid()).succeeded();
    }
  }
}
