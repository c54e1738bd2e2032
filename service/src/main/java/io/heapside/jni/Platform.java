package io.heapside.jni;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;

/** Which of the jar's native libraries suits a JVM: {@code native/<folder>/<file>}. */
record Platform(String folder, String file) {
  static Platform current() {
    String os = System.getProperty("os.name");
    String arch = System.getProperty("os.arch");
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), ISO_8859_1)) {
      return of(os, arch, mappings);
    } catch (IOException | UncheckedIOException noProc) {
      return of(os, arch, Stream.empty());
    }
  }

  /** Takes {@code os.name}, {@code os.arch} and the lines of {@code /proc/self/maps}. */
  static Platform of(String os, String arch, Stream<String> mappings) {
    if (os.startsWith("Mac")) {
      return new Platform("macos-" + arch, "libheapside.dylib");
    }
    String system = os.toLowerCase(Locale.ROOT) + (runsOnMusl(mappings) ? "-musl" : "");
    return new Platform(system + "-" + arch, "libheapside.so");
  }

  /**
   * A machine can have both C libraries on disk. A glibc JVM on Alpine may even map musl too, for
   * the system's zlib, so glibc decides wherever it is mapped.
   */
  private static boolean runsOnMusl(Stream<String> mappings) {
    boolean musl = false;
    for (Iterator<String> lines = mappings.iterator(); lines.hasNext(); ) {
      String line = lines.next();
      if (line.contains("/libc.so.6") || line.contains("/libc-2.")) {
        return false;
      }
      // Debian calls musl's file libc.so.
      musl |= line.contains("/ld-musl-") || line.contains("/libc.so");
    }
    return musl;
  }

  String resource() {
    return "/native/" + folder + "/" + file;
  }
}
