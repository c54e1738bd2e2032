package io.heapside.http;

import io.heapside.base.Log;
import io.heapside.base.SidecarThread;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import jakarta.servlet.Servlet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * The listener. Jetty is assembled here, since Javalin's own server brings sessions, monitors and
 * threads that would keep the host from exiting.
 */
public final class HttpServer implements AutoCloseable {
  static final int REPLY_BUFFER_BYTES = 32 * 1024;
  private static final int MAX_HEAD_BYTES = 16 * 1024;
  private static final int MAX_POOLED_BYTES = 2 << 20;
  private static final int MAX_THREADS = CallSlots.ALL + 10;
  private static final int BACKLOG = 256;
  private static final int IDLE_MILLIS = 30_000;
  private static final Duration MAX_STALL = Duration.ofSeconds(10);

  /** Also counts the sockets that are on their way in or out. At this number, accepting pauses. */
  private static final int MAX_SOCKETS = Connections.MAX_STRANGERS + Connections.MAX_KNOWN + 128;

  private static final HttpField NO_STORE =
      new PreEncodedHttpField(HttpHeader.CACHE_CONTROL, "no-store");
  private static final HttpField NO_SNIFF =
      new PreEncodedHttpField("X-Content-Type-Options", "nosniff");

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, SidecarThread.factory("http-timer"));
  private final Server server;
  private final Connections connections;
  private final Duration maxStall;
  private volatile PromptExitConnector connector;
  private final String url;

  /** Returns once requests are served. */
  public HttpServer(Options options, Tokens tokens, Handlers handlers) {
    this(options, new Dispatcher(Routes.all(), tokens, handlers), MAX_STALL);
  }

  /** Probes and metrics on every interface, with threads and connections of their own. */
  public static HttpServer forProbes(int port, Tokens tokens, Handlers handlers) {
    Dispatcher dispatcher = new Dispatcher(Routes.onProbePort(), tokens, handlers);
    return new HttpServer("0.0.0.0", port, "option probePort", dispatcher, MAX_STALL);
  }

  /** A caller who neither sends its body nor reads its reply for {@code maxStall} is cut off. */
  HttpServer(Options options, Dispatcher dispatcher, Duration maxStall) {
    this(options.host(), options.port(), "options host and port", dispatcher, maxStall);
  }

  private HttpServer(
      String address, int port, String optionNames, Dispatcher dispatcher, Duration maxStall) {
    timer.setRemoveOnCancelPolicy(true);
    HttpThreads threads = new HttpThreads(MAX_THREADS, IDLE_MILLIS);
    ArrayByteBufferPool buffers =
        new ArrayByteBufferPool(0, -1, -1, -1, MAX_POOLED_BYTES, MAX_POOLED_BYTES);
    server = new Server(threads, new ScheduledExecutorScheduler(timer), buffers);
    server.setErrorHandler(HttpServer::replyToJettyError);
    server.setHandler(context(dispatcher.servlet()));

    this.maxStall = maxStall;
    connections = dispatcher.connections();
    connector = addConnector();
    connector.setHost(address);
    connector.setPort(port);

    String host = HostPort.normalizeHost(address);
    try {
      connector.open();
      server.start();
    } catch (Exception e) {
      connector.close();
      close();
      Throwable cause = e.getCause() == null ? e : e.getCause();
      String reason =
          cause instanceof UnresolvedAddressException ? "Unknown host" : cause.getMessage();
      throw new SetupException(
          "Cannot listen on %s:%d: %s. Set the %s to a free address of this machine."
              .formatted(host, port, reason, optionNames),
          cause);
    }
    url = "http://" + host + ":" + connector.getLocalPort();
  }

  private PromptExitConnector addConnector() {
    PromptExitConnector added =
        new PromptExitConnector(server, new HttpConnectionFactory(protocol(maxStall)));
    added.setIdleTimeout(IDLE_MILLIS);
    added.setAcceptedTcpNoDelay(true);
    added.setAcceptQueueSize(BACKLOG);
    added.addEventListener(connections);
    server.addConnector(added);
    server.addManaged(new NetworkConnectionLimit(MAX_SOCKETS, added));
    return added;
  }

  /** Serves the same socket anew. The old connector stays, since stopping it would close that. */
  void replaceConnector() throws Exception {
    connector.retire();
    PromptExitConnector fresh = addConnector();
    fresh.open((ServerSocketChannel) connector.getTransport());
    fresh.start();
    connector = fresh;
  }

  ServerConnector connector() {
    return connector;
  }

  /** With the port that was bound. */
  public String url() {
    return url;
  }

  private static HttpConfiguration protocol(Duration maxStall) {
    HttpConfiguration http = new HttpConfiguration();
    http.setIdleTimeout(maxStall.toMillis());
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(MAX_HEAD_BYTES);
    http.setOutputBufferSize(REPLY_BUFFER_BYTES);
    http.setOutputAggregationSize(REPLY_BUFFER_BYTES);
    // The cache would keep each connection's token, and match it in any letter case.
    http.setHeaderCacheSize(0);
    // Class names hold brackets and encoded slashes. No path ever names a file.
    http.setUriCompliance(
        UriCompliance.DEFAULT.with(
            "class names",
            UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
            UriCompliance.Violation.ILLEGAL_PATH_CHARACTERS));
    http.addCustomizer(
        (request, headers) -> {
          protect(headers);
          return request;
        });
    return http;
  }

  private static ServletContextHandler context(Servlet servlet) {
    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.NO_SESSIONS);
    ServletHolder holder = new ServletHolder(servlet);
    holder.setInitOrder(0);
    context.addServlet(holder, "/*");
    context.getServletHandler().setDecodeAmbiguousURIs(true);
    context.setErrorHandler(HttpServer::replyToJettyError);
    return context;
  }

  private static void protect(HttpFields.Mutable headers) {
    headers.put(NO_STORE).put(NO_SNIFF);
  }

  private static boolean replyToJettyError(Request request, Response response, Callback done)
      throws IOException {
    int status = response.getStatus();
    String detail =
        status == 500
            ? "The HTTP server failed. Try again."
            : "The request was refused (%s). Send HTTP/1.1 with a percent-encoded URL and at most %d bytes of URL and headers."
                .formatted(request.getAttribute(ErrorHandler.ERROR_MESSAGE), MAX_HEAD_BYTES);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    Json.write(body, new ProblemReply(status, detail, Map.of()));
    protect(response.getHeaders());
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, ProblemReply.CONTENT_TYPE);
    response.write(true, ByteBuffer.wrap(body.toByteArray()), done);
    return true;
  }

  @Override
  public void close() {
    try {
      server.stop();
    } catch (Exception e) {
      Log.line("could not stop the HTTP server cleanly: " + e);
    }
    timer.shutdownNow();
  }
}
