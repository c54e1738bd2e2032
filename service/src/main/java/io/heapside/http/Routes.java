package io.heapside.http;

import static io.javalin.http.HandlerType.GET;

import java.util.List;

/** Every route. A test holds this list and openapi.yaml to each other. */
final class Routes {
  private Routes() {}

  static List<Route> all() {
    return List.of(
        new Route(GET, "/health/live", Access.NONE, h -> h.service()::live),
        new Route(GET, "/openapi.yaml", Access.NONE, h -> h.service()::specification));
  }
}
