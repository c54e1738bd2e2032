package io.heapside.bench.shapes;

import java.util.List;

/**
 * What to ask. Where no routes are chosen, the slowest combinations are left out.
 *
 * @param routes empty for the default
 */
public record Plan(List<Shape> shapes, List<Engine> engines, List<Route> routes) {
  boolean asks(Shape shape, Engine engine, Route route) {
    if (!engines.contains(engine) || (engine == Engine.JVMTI && !route.hasEngines())) {
      return false;
    }
    if (!routes.isEmpty()) {
      return routes.contains(route);
    }
    if (shape == Shape.REFERENCE_200M) {
      return engine == Engine.SNAPSHOT && (!route.hasEngines() || route.compareTo(Route.PATH) <= 0);
    }
    return engine == Engine.SNAPSHOT || shape == Shape.REFERENCE_200K || route == Route.HISTOGRAM;
  }
}
