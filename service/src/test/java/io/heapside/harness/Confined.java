package io.heapside.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;

/**
 * Hosts that see other mounts, or run as another user. A test is skipped unless it runs as root.
 */
public final class Confined {
  private Confined() {}

  /** Runs a shell script in a mount namespace of the host's own, and then the class. */
  public static HostBuilder afterMounting(String script, Class<?> main) {
    return behind(main, "unshare", "-m", "sh", "-ec", script + "; exec \"$0\" \"$@\"");
  }

  /** The words are those of a program that execs the rest of its arguments. */
  public static HostBuilder behind(Class<?> main, String... wrapper) {
    assumeTrue(
        Ran.of(new ProcessBuilder("sh", "-c", "unshare -m true && setpriv --reuid=65534 true"))
                .exitCode()
            == 0,
        "needs root, with unshare and setpriv");
    return new HostBuilder(
            (process, jdk, flags) -> {
              process.command().addAll(List.of(wrapper));
              process.command().add(jdk.tool("java"));
              process.command().addAll(flags);
              process.command().add(main.getName());
            })
        .classPath(Host.JAR.resolveSibling("test-classes"))
        .brief();
  }
}
