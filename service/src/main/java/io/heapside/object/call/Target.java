package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.object.model.JdkClasses;
import org.jspecify.annotations.Nullable;

/** The object whose members a request means, or without one the class whose static members. */
public record Target(Class<?> type, @Nullable Object object) {
  public static Target of(Object object) {
    return new Target(object.getClass(), object);
  }

  public static Target staticsOf(Class<?> type) {
    return new Target(type, null);
  }

  /** For the JDK's classes it is the application's, as on a thread that the application started. */
  public ClassLoader contextLoader() {
    ClassLoader loader = type.getClassLoader();
    return JdkClasses.contains(type) ? ClassLoader.getSystemClassLoader() : loader;
  }

  Problem needsInstance(String member, String route) {
    return new Problem(
        Problem.Kind.BAD_REQUEST,
        "%s.%s is not static. Find an instance, and use %s."
            .formatted(type.getTypeName(), member, route));
  }
}
