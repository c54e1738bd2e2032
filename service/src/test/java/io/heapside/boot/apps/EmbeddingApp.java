package io.heapside.boot.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.Heapside;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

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
      case "race" -> {
        return countsSideBySide(Integer.parseInt(argument));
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

  /** The distinct counts that six threads get, each that many times, beside deep stacks. */
  private static Set<Integer> countsSideBySide(int times) {
    Executor ownThread = work -> new Thread(work).start();
    CompletableFuture<Void> end = new CompletableFuture<>();
    for (int i = 0; i < 20; i++) {
      ownThread.execute(() -> descend(300, end));
    }
    Set<Integer> counts = ConcurrentHashMap.newKeySet();
    Runnable count =
        () -> {
          for (int i = 0; i < times; i++) {
            counts.add(Heapside.instances(Session.class).size());
          }
        };
    try {
      Stream.generate(() -> CompletableFuture.runAsync(count, ownThread))
          .limit(6)
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      end.complete(null);
    }
    return counts;
  }

  private static void descend(int frames, CompletableFuture<Void> end) {
    if (frames == 0) {
      end.join();
    } else {
      descend(frames - 1, end);
    }
  }

  /** Makes as many again that are garbage. */
  private static void open(int count) {
    for (int i = 0; i < 2 * count; i++) {
      OPEN.add(i % 2 == 0 ? new Session() : new AdminSession());
    }
    OPEN.subList(OPEN.size() - count, OPEN.size()).clear();
  }
}
