package io.heapside.http;

import io.heapside.base.Log;
import io.heapside.base.SidecarThread;
import io.heapside.jni.NativeLibrary;
import io.heapside.jni.ProbeResponder;
import io.heapside.jni.SocketDescriptors;
import io.heapside.monitor.health.Check;
import io.heapside.monitor.health.Health;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.util.IO;

/**
 * Answers a listener's probes while the heap is exhausted, when Jetty takes many seconds for a
 * reply or gives none. Every other connection goes on to Jetty. The same thread sees to its {@link
 * ServerUpkeep}.
 */
public final class ProbeStandIn implements Health.Relay, AutoCloseable {
  private static final String REPLY =
      """
      HTTP/1.1 %s\r
      Cache-Control: no-store\r
      X-Content-Type-Options: nosniff\r
      Connection: close\r
      Content-Type: application/json\r
      Content-Length: %s\r
      \r
      %s""";

  private final HttpServer server;
  private final ServerUpkeep upkeep;
  private final SocketDescriptors sockets;
  private final ProbeResponder responder;
  private final Thread usher = new SidecarThread("usher", this::passOnTheRest);
  private volatile boolean isAnswering;
  private volatile boolean isFilling;
  private volatile boolean mayBeHurt;
  private volatile boolean isClosed;

  /** Close it before the server. Without the native library it does nothing. */
  public static AutoCloseable of(HttpServer server, Health health) {
    if (!NativeLibrary.isLoaded()) {
      return () -> {};
    }
    try {
      ProbeStandIn standIn = new ProbeStandIn(server);
      standIn.usher.start();
      health.relayTo(standIn);
      return standIn;
    } catch (ClassNotFoundException | RuntimeException | InternalError e) {
      Log.line("on this JVM, a probe will need free heap to be answered: " + e);
      return () -> {};
    }
  }

  private ProbeStandIn(HttpServer server) throws ClassNotFoundException {
    this.server = server;
    upkeep = new ServerUpkeep(server);
    sockets = new SocketDescriptors((ServerSocketChannel) server.connector().getTransport());
    responder =
        new ProbeResponder(
            sockets.listener(),
            reply("200 OK", HealthHandlers.UP),
            reply("503 Service Unavailable", HealthHandlers.DOWN));
  }

  private static String reply(String status, String body) {
    return REPLY.formatted(status, body.length(), body);
  }

  @Override
  public synchronized void starved(boolean isLive, boolean isReady) {
    if (!isClosed) {
      responder.answer(isLive, isReady, Check.STALE_NANOS);
      isAnswering = true;
      mayBeHurt = true;
      LockSupport.unpark(usher);
    }
  }

  @Override
  public synchronized void notStarved(boolean isHeapFilling) {
    if (isAnswering || (isHeapFilling && !isFilling && !isClosed)) {
      isAnswering = false;
      isFilling |= isHeapFilling;
      responder.withdraw();
      LockSupport.unpark(usher);
    }
  }

  private void passOnTheRest() {
    while (!isClosed) {
      int connection = responder.nextUnanswered();
      if (connection < 0) {
        keepUp();
        Thread.interrupted();
        LockSupport.park();
      } else {
        passOn(connection);
      }
    }
    synchronized (this) {
      responder.close();
    }
  }

  private void keepUp() {
    try {
      if (mayBeHurt && !isAnswering && !isClosed) {
        mayBeHurt = false;
        upkeep.mend(() -> isAnswering || isClosed);
      } else if (isFilling && !isClosed) {
        upkeep.warmUp();
      }
    } catch (OutOfMemoryError e) {
      // The heap is full again, so this comes round again.
    } catch (Exception e) {
      Log.line("could not restore the HTTP server: " + e);
    }
  }

  private void passOn(int connection) {
    SocketChannel channel = null;
    try {
      channel = sockets.channelOf(connection);
      channel.configureBlocking(false);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      server.connector().getSelectorManager().accept(channel);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      // The caller has gone, or there is no room to serve it.
      IO.close(channel);
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    notStarved(false);
    LockSupport.unpark(usher);
  }
}
