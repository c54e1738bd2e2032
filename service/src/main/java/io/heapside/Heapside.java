package io.heapside;

import io.heapside.boot.NestedLoader;
import io.heapside.boot.Starter;
import org.jspecify.annotations.Nullable;

/**
 * The entry points of heapside.jar. An agent class that fails to load aborts the JVM, so the build
 * marks this one as Java 8. It must use nothing newer, such as {@code +} on strings.
 */
public final class Heapside {
  private Heapside() {}

  /** For {@code -javaagent}. Returns at once and never throws, which would abort the JVM. */
  public static void premain(@Nullable String arguments) {
    try {
      new Starter(arguments == null ? "" : arguments).start();
    } catch (UnsupportedClassVersionError e) {
      System.err.println("[heapside] not started: It needs Java 17 or later.");
    } catch (Throwable e) {
      System.err.println("[heapside] not started: ".concat(e.toString()));
    }
  }

  /** For {@code java -jar}. */
  public static void main(String[] arguments) throws Exception {
    ClassLoader loader = NestedLoader.forSidecar();
    Thread.currentThread().setContextClassLoader(loader);
    String version = Heapside.class.getPackage().getImplementationVersion();
    int exitCode =
        (int)
            loader
                .loadClass("io.heapside.Launch")
                .getMethod("command", String[].class, String.class, ClassLoader.class)
                .invoke(null, arguments, version, NestedLoader.forDemo());
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }
}
