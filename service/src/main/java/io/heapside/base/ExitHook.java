package io.heapside.base;

/** Work to do if the JVM exits before this is closed. */
public final class ExitHook implements AutoCloseable {
  private final Thread thread;

  /**
   * Registers the hook.
   *
   * @throws IllegalStateException if the JVM is exiting already
   */
  public ExitHook(Runnable work) {
    thread = new SidecarThread("exit", work);
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException e) {
      // The JVM is exiting, and the hook runs after all.
    }
  }
}
