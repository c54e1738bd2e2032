package io.heapside.boot;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries the application's calls into the private loader, whose types it cannot name. */
public final class Embedding {
  private final Object running;

  public Embedding(String options) {
    running = launch("embed", List.of(String.class), options);
  }

  public Embedding(Map<String, ?> options) {
    running = launch("embed", List.of(Map.class), options);
  }

  @SuppressWarnings("unchecked")
  public static <T> List<T> instances(Class<T> type, String options) {
    return (List<T>) launch("instances", List.of(Class.class, String.class), type, options);
  }

  public String url() {
    return (String) Objects.requireNonNull(call("url"));
  }

  public Optional<Path> tokenFile() {
    return ((Optional<?>) Objects.requireNonNull(call("tokenFile"))).map(Path.class::cast);
  }

  public void close() {
    call("close");
  }

  private static Object launch(String name, List<Class<?>> types, Object... arguments) {
    for (Object argument : arguments) {
      Objects.requireNonNull(argument, "No argument may be null");
    }
    try {
      Method method = NestedLoader.launch().getMethod(name, types.toArray(new Class<?>[0]));
      return method.invoke(null, arguments);
    } catch (ReflectiveOperationException | IOException e) {
      throw unchecked(e);
    }
  }

  private @Nullable Object call(String name) {
    try {
      return running.getClass().getMethod(name).invoke(running);
    } catch (ReflectiveOperationException e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Exception failure) {
    Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
    return cause instanceof RuntimeException runtime
        ? runtime
        : new IllegalStateException("Heapside failed: " + cause, cause);
  }
}
