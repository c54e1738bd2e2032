package io.heapside.bench.app;

/** Does nothing, and answers any command with the time at which its {@code main} began. */
public final class IdleApp {
  private IdleApp() {}

  public static void main(String[] args) throws Exception {
    long began = System.nanoTime();
    Console.serve(command -> began);
  }
}
