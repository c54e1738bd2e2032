package io.heapside.cli.attach;

import io.heapside.base.ProcessId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A JVM on this machine, be it in a container or without performance counters.
 *
 * @param program its main class, module or jar, without the arguments, which may hold secrets
 */
public record ListedJvm(long pid, String user, boolean runsHeapside, String program) {
  private static final Pattern TAKES_NEXT_WORD =
      Pattern.compile("-(cp|classpath|p)|--(?!module$|enable-preview$|show-)[a-z-]+");

  /** In the order of their ids, and without this one. */
  public static List<ListedJvm> all() throws IOException {
    Target.requireProc();
    long self = ProcessId.current();
    try (Stream<Path> entries = Files.list(Path.of("/proc"))) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> name.matches("\\d+"))
          .map(Long::valueOf)
          .filter(pid -> pid != self)
          .sorted()
          .flatMap(pid -> Target.find(pid).flatMap(ListedJvm::of).stream())
          .toList();
    }
  }

  private static Optional<ListedJvm> of(Target process) {
    try {
      return isJvm(process)
          ? Optional.of(
              new ListedJvm(
                  process.pid(), process.user(), process.runsHeapside(), programOf(process)))
          : Optional.empty();
    } catch (IOException | UncheckedIOException ended) {
      return Optional.empty();
    }
  }

  private static boolean isJvm(Target process) {
    try {
      return process.isHotSpot();
    } catch (IOException anotherUsers) {
      return process.name().equals("java");
    }
  }

  private static String programOf(Target process) {
    Iterator<String> words = process.commandLine().stream().skip(1).iterator();
    while (process.name().equals("java") && words.hasNext()) {
      String word = words.next();
      if (TAKES_NEXT_WORD.matcher(word).matches() && words.hasNext()) {
        words.next();
      } else if (word.matches("[^-@].*")) {
        return word;
      }
    }
    return process.name();
  }
}
