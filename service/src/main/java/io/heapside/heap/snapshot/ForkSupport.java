package io.heapside.heap.snapshot;

import io.heapside.heap.scan.ScanFailure;
import io.heapside.jni.VmInternals;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decides whether a fork of this JVM is a snapshot that the child can read. */
final class ForkSupport {
  private static final int NEWEST_JDK = 25;

  private ForkSupport() {}

  static Landmarks check() throws ScanFailure {
    int jdk = Runtime.version().feature();
    if (jdk > NEWEST_JDK) {
      throw new ScanFailure(
          "it knows the internals of JDK 17 to " + NEWEST_JDK + ", and this is JDK " + jdk);
    }
    try {
      VmInternals.Layout vm = VmInternals.read();
      checkHeapIsPrivate(vm);
      return new Landmarks(vm);
    } catch (IOException | ClassNotFoundException e) {
      throw new ScanFailure("it cannot inspect this JVM: " + e);
    } catch (RuntimeException e) {
      throw new ScanFailure(String.valueOf(e.getMessage()));
    }
  }

  /** A line of the file starts "7f0000000000-7f0000200000 rw-p", with "s" for a shared mapping. */
  private static void checkHeapIsPrivate(VmInternals.Layout vm) throws IOException, ScanFailure {
    for (String line :
        Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
      String[] parts = line.split(" ", 3);
      String[] range = parts[0].split("-", 2);
      if (parts[1].endsWith("s")
          && Long.parseUnsignedLong(range[0], 16) < vm.heapEnd()
          && Long.parseUnsignedLong(range[1], 16) > vm.heapStart()) {
        throw new ScanFailure("the heap is a shared mapping, which a fork does not copy");
      }
    }
  }
}
