package io.heapside.http;

import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import io.heapside.jni.NativeLibrary;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.servlet.DefaultTasks;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletChannel;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Takes a request through routing, access and parameter checks to its handler. */
final class Dispatcher {
  private final CallSlots slots = new CallSlots();
  private final Connections connections = new Connections();
  private final List<Route> routes;
  private final Tokens tokens;
  private final Handlers handlers;

  Dispatcher(List<Route> routes, Tokens tokens, Handlers handlers) {
    this.routes = routes;
    this.tokens = tokens;
    this.handlers = handlers;
  }

  Connections connections() {
    return connections;
  }

  Servlet servlet() {
    return Javalin.create(this::configure).javalinServlet();
  }

  private void configure(JavalinConfig config) {
    config.startup.startupWatcherEnabled = false;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.http.prefer405over404 = true;
    config.http.responseBufferSize = HttpServer.REPLY_BUFFER_BYTES;
    // Heapside has no filters or error pages, which the other stages would look for.
    config.unsafe.servletRequestLifecycle = List.of(DefaultTasks.INSTANCE.getHTTP());
    for (Route route : routes) {
      Route.Handler handler = route.handler().apply(handlers);
      Handler guarded = context -> serve(context, route, handler);
      config.routes.addHttpHandler(route.method(), route.path(), guarded);
      if (route.method().equals(HandlerType.GET)) {
        // Left to itself, Javalin answers every HEAD with 200.
        config.routes.addHttpHandler(HandlerType.HEAD, route.path(), guarded);
      }
    }
    config.routes.exception(HttpResponseException.class, this::noRoute);
    config.routes.exception(Exception.class, (e, context) -> fail(context, e));
  }

  private void serve(Context context, Route route, Route.Handler handler) {
    try {
      Access access = tokens.admit(context.req().getHeader("Authorization"), route.access());
      if (access != Access.NONE) {
        connections.trust(channel(context).getEndPoint());
      }
      closeAfterReplyUnlessTrusted(context);
      Call call = new Call(context, access, new Query(context.queryString(), route.parameters()));
      if (!NativeLibrary.isLoaded() && route.needsNativeLibrary()) {
        NativeLibrary.require();
      }
      slots.handle(route, handler, call);
    } catch (Throwable e) {
      fail(context, e);
    }
  }

  private void closeAfterReplyUnlessTrusted(Context context) {
    if (!connections.mayStayOpen(channel(context).getEndPoint())) {
      context.res().setHeader("Connection", "close");
    }
  }

  private void noRoute(HttpResponseException refusal, Context context) {
    String detail;
    if (refusal.getStatus() == HttpServletResponse.SC_METHOD_NOT_ALLOWED) {
      String allowed = String.join(", ", refusal.getDetails().values());
      context.res().setHeader("Allow", allowed);
      detail =
          "This path does not take " + context.req().getMethod() + ". It takes " + allowed + ".";
    } else {
      String hint = NearestNames.hint(context.path(), routes.stream().map(Route::path).toList());
      detail =
          "There is no such route."
              + hint
              + " GET /openapi.yaml lists them. Write a slash within a name as %2F.";
    }
    send(context, new ProblemReply(refusal.getStatus(), detail, Map.of()));
  }

  private void fail(Context context, Throwable failure) {
    // Once the reply is on its way, an IOException means that the caller has gone.
    if (context.res().isCommitted() && failure instanceof IOException) {
      cut(context);
    } else {
      send(context, ProblemReply.of(failure));
    }
  }

  private void send(Context context, ProblemReply problem) {
    HttpServletResponse response = context.res();
    if (response.isCommitted()) {
      cut(context);
      return;
    }
    response.resetBuffer();
    closeAfterReplyUnlessTrusted(context);
    response.setStatus(problem.status());
    response.setContentType(ProblemReply.CONTENT_TYPE);
    if (problem.status() == HttpServletResponse.SC_UNAUTHORIZED) {
      response.setHeader("WWW-Authenticate", "Bearer realm=\"heapside\"");
    }
    Object retryAfter = problem.extensions().get(Problem.RETRY_AFTER_SECONDS);
    if (retryAfter != null) {
      response.setHeader("Retry-After", retryAfter.toString());
    }
    try {
      Json.write(response.getOutputStream(), problem);
    } catch (IOException e) {
      cut(context);
    }
  }

  /**
   * Closes the connection without the last chunk, which tells the client that it has only a part.
   */
  private static void cut(Context context) {
    channel(context).abort(new IOException("The reply was cut short"));
  }

  private static ServletChannel channel(Context context) {
    return ServletContextRequest.getServletContextRequest(context.req()).getServletChannel();
  }
}
