package io.heapside.harness;

import java.io.IOException;

/** An application that does nothing, and returns from {@code main} at its first line of input. */
public final class IdleApp {
  private IdleApp() {}

  public static void main(String[] args) throws IOException {
    System.in.read();
  }
}
