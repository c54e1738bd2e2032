package io.heapside.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.base.Problem;
import io.heapside.base.Problem.Kind;
import io.heapside.config.Syntax;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** One admitted request, and its reply. */
final class Call {
  static final int MAX_BODY_BYTES = 256 * 1024;

  private final Context context;
  private final Access access;
  private final Query query;

  Call(Context context, Access access, Query query) {
    this.context = context;
    this.access = access;
    this.query = query;
  }

  /** The level of the caller's token, also on a route that needs none. */
  Access access() {
    return access;
  }

  boolean isAdmin() {
    return access == Access.ADMIN;
  }

  /** Whether the caller has closed the connection. It takes several system calls to tell. */
  boolean hasCallerLeft() {
    Object transport =
        ServletContextRequest.getServletContextRequest(context.req())
            .getServletChannel()
            .getEndPoint()
            .getTransport();
    return transport instanceof SocketChannel channel && Hangups.hasEnded(channel);
  }

  /** The caller's address, the method and the path, as they go into a log. */
  String describe() {
    return context.req().getRemoteAddr() + " " + context.req().getMethod() + " " + context.path();
  }

  List<String> requestHeaders(String name) {
    return Collections.list(context.req().getHeaders(name));
  }

  /** A path parameter, decoded. */
  String path(String name) {
    return context.pathParam(name);
  }

  /** For example {@code query("limit", Syntax.integer(0, 10_000)).orElse(20)}. */
  <T> Optional<T> query(String name, Syntax<T> syntax) {
    return query.get(name, syntax);
  }

  <T> T required(String name, Syntax<T> syntax) {
    return query.require(name, syntax);
  }

  /** The body as JSON, whatever its Content-Type; a missing node if it is empty. */
  JsonNode body() throws IOException {
    long declared = context.req().getContentLengthLong();
    int length = declared < 0 || declared > MAX_BODY_BYTES ? MAX_BODY_BYTES + 1 : (int) declared;
    byte[] body;
    try {
      body = context.req().getInputStream().readNBytes(length);
    } catch (IOException e) {
      throw new Problem(Kind.BAD_REQUEST, "The body did not arrive in full. Send it again.");
    }
    if (body.length > MAX_BODY_BYTES) {
      throw new Problem(
          Kind.TOO_LARGE, "The body is over the limit of " + MAX_BODY_BYTES + " bytes. Send less.");
    }
    try {
      return Json.read(body);
    } catch (IOException e) {
      String fault =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw new Problem(Kind.BAD_REQUEST, "The body is not valid JSON: " + fault);
    }
  }

  /** Sets a status other than 200. Without content, that is the whole reply. */
  Call status(int status) {
    context.res().setStatus(status);
    return this;
  }

  Call header(String name, String value) {
    context.res().setHeader(name, value);
    return this;
  }

  /**
   * Streams the reply. If {@code content} throws within the first 32 KB, the caller gets a problem
   * instead; after that the connection is cut, so a partial reply never passes for a whole one.
   */
  void json(Json.Content content) throws IOException {
    Json.write(stream("application/json"), content);
  }

  /** Replies with a file from the jar, named by its absolute resource path. */
  void resource(String contentType, String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Call.class.getResourceAsStream(name), name)) {
      in.transferTo(stream(contentType));
    }
  }

  /** For a reply that is not JSON. Leave the stream open. */
  OutputStream stream(String contentType) throws IOException {
    context.res().setContentType(contentType);
    return context.res().getOutputStream();
  }
}
