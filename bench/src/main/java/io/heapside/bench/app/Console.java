package io.heapside.bench.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/** How a host takes orders: one command a line on its input, one marked line in return. */
public final class Console {
  public static final String REPLY = "reply: ";

  /** Carries out a command. */
  interface Commands {
    Object run(String command) throws Exception;
  }

  private Console() {}

  /** Returns when the input ends, so that a host never outlives the benchmark. */
  static void serve(Commands commands) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(REPLY + (line.equals("ready") ? "yes" : commands.run(line)));
    }
  }

  static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
