package io.heapside.http;

import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One operation of the API.
 *
 * @param parameters the query parameters that it takes; any other is refused
 * @param handler picks the method that serves it
 */
record Route(
    HandlerType method,
    String path,
    Access access,
    List<String> parameters,
    Function<Handlers, Handler> handler) {

  /** Runs once the caller is admitted. Refuses by throwing a {@code Problem}. */
  @FunctionalInterface
  interface Handler {
    void handle(Call call) throws IOException;
  }

  Route(HandlerType method, String path, Access access, Function<Handlers, Handler> handler) {
    this(method, path, access, List.of(), handler);
  }

  boolean needsNativeLibrary() {
    return Stream.of("/heap/", "/objects/", "/classes", "/native/").anyMatch(path::startsWith)
        && !path.equals("/heap/scans");
  }

  Route taking(String... more) {
    return taking(List.of(more));
  }

  Route taking(List<String> more) {
    List<String> all = new ArrayList<>(parameters);
    all.addAll(more);
    return new Route(method, path, access, List.copyOf(all), handler);
  }
}
