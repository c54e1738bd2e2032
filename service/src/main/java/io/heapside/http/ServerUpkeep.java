package io.heapside.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.heapside.base.Log;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.io.ManagedSelector;

/**
 * Sees Jetty through a full heap. One OutOfMemoryError can end its service for good, and a probe
 * that gets no reply restarts an application that has recovered. For one thread.
 */
final class ServerUpkeep {
  private static final int PATIENCE_MILLIS = 3_000;
  private static final int STEP_MILLIS = 100;

  /** A connector that is left behind cannot be stopped, and keeps its buffers. */
  private static final int MAX_REPLACEMENTS = 8;

  private final HttpServer server;
  private boolean isWarm;
  private int replacements;

  ServerUpkeep(HttpServer server) {
    this.server = server;
  }

  /**
   * Serves a first request while there is room: a class whose initializer finds none is lost. This
   * waits until the heap fills, since a request fixes settings that the host may yet want to make.
   */
  void warmUp() {
    if (isWarm) {
      return;
    }
    isWarm = true;
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      InetSocketAddress own =
          (InetSocketAddress)
              ((ServerSocketChannel) server.connector().getTransport()).getLocalAddress();
      InetAddress address =
          own.getAddress().isAnyLocalAddress()
              ? InetAddress.getLoopbackAddress()
              : own.getAddress();
      socket.connect(new InetSocketAddress(address, own.getPort()), PATIENCE_MILLIS);
      socket.setSoTimeout(PATIENCE_MILLIS);
      socket
          .getOutputStream()
          .write("GET /health/live HTTP/1.1\r\nHost: a\r\n\r\n".getBytes(US_ASCII));
      socket.getInputStream().readAllBytes();
    } catch (IOException e) {
      // The first caller's request does the same.
    }
  }

  /** Jetty does not replace a selector that has met the error. */
  void mend(BooleanSupplier isStarved) throws Exception {
    Collection<ManagedSelector> selectors =
        server.connector().getSelectorManager().getBeans(ManagedSelector.class);
    CountDownLatch selecting = new CountDownLatch(selectors.size());
    for (ManagedSelector each : selectors) {
      each.submit(selector -> selecting.countDown());
    }
    // In many short waits, so that one long collection does not use them up.
    for (int waited = 0; waited < PATIENCE_MILLIS; waited += STEP_MILLIS) {
      if (selecting.await(STEP_MILLIS, TimeUnit.MILLISECONDS) || isStarved.getAsBoolean()) {
        return;
      }
    }
    if (replacements < MAX_REPLACEMENTS) {
      replacements++;
      server.replaceConnector();
      Log.line("the HTTP server had stopped in a full heap, and is listening again");
    }
  }
}
