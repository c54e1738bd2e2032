package io.heapside.boot.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.Heapside;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** Uses Heapside as a library, as each line of input says. */
public final class EmbeddingApp {
  private static final List<Session> OPEN = new ArrayList<>();
  private static Heapside heapside;

  static class Session {}

  static final class AdminSession extends Session {}

  private EmbeddingApp() {}

  public static void main(String[] args) throws IOException {
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLine(); ) {
      String[] words = (in.nextLine() + " ").split(" ", -1);
      try {
        System.out.println("> " + obey(words[0], words[1]));
      } catch (IllegalStateException e) {
        System.out.println("> refused: " + e.getMessage());
      }
    }
  }

  private static Object obey(String command, String argument) throws IOException {
    switch (command) {
      case "open" -> open(Integer.parseInt(argument));
      case "drop" -> OPEN.clear();
      case "count" -> {
        List<Session> found = Heapside.instances(Session.class, argument);
        boolean same = found.size() > 1000 || found.containsAll(OPEN);
        return found.size() + (same ? " same" : " others");
      }
      case "start" -> {
        heapside = Heapside.start(Map.of("port", argument, "mask", "x{1,2}y", "workDir", "."));
        return heapside.url() + " " + Files.readString(heapside.tokenFile().orElseThrow()).strip();
      }
      case "close" -> heapside.close();
      case "cycle" -> {
        for (int i = 0; i < Integer.parseInt(argument); i++) {
          try (Heapside brief = Heapside.start("port=0,workDir=.")) {
            Heapside.instances(Session.class).clear();
          }
        }
      }
      default -> throw new IllegalArgumentException(command);
    }
    return "done";
  }

  /** Makes as many again that are garbage. */
  private static void open(int count) {
    for (int i = 0; i < 2 * count; i++) {
      OPEN.add(i % 2 == 0 ? new Session() : new AdminSession());
    }
    OPEN.subList(OPEN.size() - count, OPEN.size()).clear();
  }
}
