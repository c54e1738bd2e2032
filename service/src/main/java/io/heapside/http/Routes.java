package io.heapside.http;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static io.javalin.http.HandlerType.PUT;

import java.util.List;

/** Every route. A test holds this list and openapi.yaml to each other. */
final class Routes {
  private static final Route LIVE =
      new Route(GET, "/health/live", Access.NONE, h -> h.health()::live);
  private static final Route READY =
      new Route(GET, "/health/ready", Access.NONE, h -> h.health()::ready);

  private Routes() {}

  static List<Route> onProbePort() {
    return List.of(
        LIVE, READY, new Route(GET, "/metrics", Access.METRICS, h -> h.watches()::numbersOnly));
  }

  /** Javalin tries the paths in turn, so those that programs ask most often come first. */
  static List<Route> all() {
    return List.of(
        LIVE,
        READY,
        new Route(GET, "/metrics", Access.METRICS, h -> h.watches()::metrics),
        new Route(GET, "/objects/{id}", Access.READ, h -> h.objects()::object)
            .taking("path", "depth", "raw", "offset", "limit"),
        new Route(
                POST,
                "/objects/{id}/invoke",
                Access.ADMIN,
                h -> Audit.of(h.calls()::invokeOnObject))
            .taking(CallHandlers.PARAMETERS),
        new Route(GET, "/watches", Access.METRICS, h -> h.watches()::watches),
        new Route(GET, "/jvm", Access.READ, h -> h.jvm()::jvm),
        new Route(GET, "/threads", Access.READ, h -> h.threads()::threads)
            .taking(ThreadHandlers.PARAMETERS),
        new Route(GET, "/", Access.NONE, h -> WebPage::index),
        new Route(GET, "/page/{file}", Access.NONE, h -> WebPage::file),
        new Route(GET, "/access", Access.METRICS, h -> h.service()::access),
        new Route(GET, "/openapi.yaml", Access.NONE, h -> h.service()::specification),
        new Route(GET, "/heap/instances", Access.READ, h -> h.heap()::instances)
            .taking(InstanceParameters.NAMES)
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/histogram", Access.READ, h -> h.heap()::histogram)
            .taking("match", "limit", "format", "retained", "orderBy", "order")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/paths", Access.READ, h -> h.retention()::paths)
            .taking("class", "loader", "subclasses", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/dominators", Access.READ, h -> h.retention()::dominators)
            .taking("node", "groupBy", "class", "loader", "subclasses", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/suspects", Access.READ, h -> h.retention()::suspects)
            .taking("limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/waste", Access.READ, h -> h.retention()::waste)
            .taking("limit")
            .taking(ScanParameters.NAMES),
        new Route(POST, "/heap/baselines", Access.READ, h -> h.retention()::takeBaseline)
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/baselines", Access.READ, h -> h.retention()::baselines),
        new Route(GET, "/heap/growth", Access.READ, h -> h.retention()::growth)
            .taking("since", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/objects/{id}/path", Access.READ, h -> h.retention()::path)
            .taking("format")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/objects/{id}/referrers", Access.READ, h -> h.retention()::referrers)
            .taking("offset", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/objects/{id}/retained", Access.READ, h -> h.retention()::retained)
            .taking("limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/heap/scans", Access.READ, h -> h.scanLog()::scans),
        new Route(
                POST,
                "/classes/{name}/invoke",
                Access.ADMIN,
                h -> Audit.of(h.calls()::invokeOnClass))
            .taking(CallHandlers.PARAMETERS)
            .taking("loader"),
        new Route(POST, "/classes/{name}/new", Access.ADMIN, h -> Audit.of(h.calls()::construct))
            .taking(CallHandlers.PARAMETERS)
            .taking("loader"),
        new Route(
                PUT,
                "/objects/{id}/fields/{field}",
                Access.ADMIN,
                h -> Audit.of(h.calls()::writeOnObject))
            .taking(CallHandlers.PARAMETERS),
        new Route(
                PUT,
                "/classes/{name}/fields/{field}",
                Access.ADMIN,
                h -> Audit.of(h.calls()::writeOnClass))
            .taking(CallHandlers.PARAMETERS)
            .taking("loader"),
        new Route(PUT, "/objects/{id}/pin", Access.ADMIN, h -> Audit.of(h.lifetimes()::pin))
            .taking("ttl"),
        new Route(DELETE, "/objects/{id}/pin", Access.ADMIN, h -> Audit.of(h.lifetimes()::unpin)),
        new Route(POST, "/heap/gc", Access.ADMIN, h -> Audit.of(h.lifetimes()::collect)),
        new Route(GET, "/native/methods", Access.READ, h -> h.natives()::methods)
            .taking("class", "loader"),
        new Route(GET, "/native/libraries", Access.READ, h -> h.natives()::libraries),
        new Route(GET, "/native/references", Access.READ, h -> h.natives()::references)
            .taking("match", "limit")
            .taking(ScanParameters.NAMES),
        new Route(GET, "/classes", Access.READ, h -> h.objects()::classes)
            .taking("match", "loader", "offset", "limit"),
        new Route(GET, "/classes/{name}", Access.READ, h -> h.objects()::classesOfOneName)
            .taking("loader", "depth", "raw"));
  }
}
