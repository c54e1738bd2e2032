package io.heapside.monitor.health;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.function.Supplier;

/** Whether the application's own port accepts a connection. Nothing is sent on it. */
public record PortCheck(String host, int port) implements Supplier<Verdict> {
  private static final int TIMEOUT_MILLIS = 2000;

  @Override
  public Verdict get() {
    // With no proxy, the application's ProxySelector is not asked.
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
      return Verdict.UP;
    } catch (IOException e) {
      return Verdict.down("Cannot connect to %s:%d: %s.".formatted(host, port, e.getMessage()));
    }
  }
}
