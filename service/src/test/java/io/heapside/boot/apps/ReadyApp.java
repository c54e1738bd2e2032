package io.heapside.boot.apps;

import java.io.IOException;

/** Says when it is up, and returns at its first line of input. */
public final class ReadyApp {
  private ReadyApp() {}

  public static void main(String[] args) throws IOException {
    System.out.println("ready");
    System.in.read();
  }
}
