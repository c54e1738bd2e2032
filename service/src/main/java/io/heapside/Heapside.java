package io.heapside;

import io.heapside.boot.Agent;
import io.heapside.boot.Embedding;
import io.heapside.boot.NestedLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The command line of heapside.jar, and a Heapside that the application has started itself.
 *
 * <pre>{@code
 * try (Heapside heapside = Heapside.start("port=7421")) { ... }
 *
 * assertEquals(List.of(), Heapside.instances(Session.class));
 * }</pre>
 */
// So that an older JVM can say what it lacks, the build marks this class as Java 8. It must use
// nothing newer, such as + on strings.
public final class Heapside implements AutoCloseable {
  private static final int TOO_OLD_EXIT_CODE = 6;

  private final Embedding embedding;

  private Heapside(Embedding embedding) {
    this.embedding = embedding;
  }

  /**
   * Starts Heapside, and returns once its port is open.
   *
   * @param options as for the agent, such as {@code "port=0,maxPause=1s"}; may be empty
   * @throws IllegalStateException with the cause and the remedy, if it cannot start
   */
  public static Heapside start(String options) {
    return new Heapside(new Embedding(options));
  }

  /** As {@link #start(String)}, for values that may hold commas. */
  public static Heapside start(Map<String, ?> options) {
    return new Heapside(new Embedding(options));
  }

  /**
   * The objects of this type, or of a subtype, that the application can reach through strong or
   * soft references. It needs no running Heapside, opens no port and causes no GC.
   *
   * @return a new list, in no order, which keeps them alive
   * @throws IllegalStateException with the cause and the remedy, if there is no exact answer
   */
  public static <T> List<T> instances(Class<T> type) {
    return instances(type, "");
  }

  /** As {@link #instances(Class)}, with options such as {@code "engine=jvmti,maxPause=1s"}. */
  public static <T> List<T> instances(Class<T> type, String options) {
    return Embedding.instances(type, options);
  }

  /** Such as {@code http://127.0.0.1:7420}, with the port that was bound. */
  public String url() {
    return embedding.url();
  }

  /** The file with the read token. Empty if the token came from {@code HEAPSIDE_TOKEN}. */
  public Optional<Path> tokenFile() {
    return embedding.tokenFile();
  }

  /** Frees the port, threads, ids, pins and files. A second call does nothing. */
  @Override
  public void close() {
    embedding.close();
  }

  /** For {@code java -jar}. */
  public static void main(String[] arguments) throws Exception {
    int exitCode;
    try {
      exitCode = command(arguments);
    } catch (UnsupportedClassVersionError e) {
      System.err.println(Agent.TOO_OLD);
      exitCode = TOO_OLD_EXIT_CODE;
    }
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  private static int command(String[] arguments) throws Exception {
    Class<?> launch = NestedLoader.launch();
    Thread.currentThread().setContextClassLoader(launch.getClassLoader());
    String version = Heapside.class.getPackage().getImplementationVersion();
    return (int)
        launch
            .getMethod("command", String[].class, String.class, ClassLoader.class)
            .invoke(null, arguments, version, NestedLoader.forDemo());
  }
}
