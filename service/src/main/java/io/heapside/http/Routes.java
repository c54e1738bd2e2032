package io.heapside.http;

import static io.javalin.http.HandlerType.GET;

import java.util.List;

/** Every route. A test holds this list and openapi.yaml to each other. */
final class Routes {
  private Routes() {}

  static List<Route> all() {
    return List.of(
        new Route(GET, "/health/live", Access.NONE, h -> h.service()::live),
        new Route(GET, "/openapi.yaml", Access.NONE, h -> h.service()::specification),
        new Route(GET, "/heap/instances", Access.READ, h -> h.heap()::instances)
            .taking("class", "loader", "subclasses", "limit", "depth", "raw")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/histogram", Access.READ, h -> h.heap()::histogram)
            .taking("match", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/scans", Access.READ, h -> h.scanLog()::scans),
        new Route(GET, "/objects/{id}", Access.READ, h -> h.objects()::object)
            .taking("path", "depth", "raw", "offset", "limit"),
        new Route(GET, "/classes", Access.READ, h -> h.objects()::classes)
            .taking("match", "loader", "offset", "limit"),
        new Route(GET, "/classes/{name}", Access.READ, h -> h.objects()::classesOfOneName)
            .taking("loader", "depth", "raw"));
  }
}
