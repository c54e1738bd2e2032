package io.heapside.config;

import io.heapside.base.OwnJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the native library and a generated token may go. */
public final class ScratchDirs {
  private ScratchDirs() {}

  /**
   * A workDir that the user chose stands alone. The temporary directory may be read-only or noexec,
   * so it has stand-ins. Never empty: if none is writable, writing to workDir shows why.
   */
  public static List<Path> of(Path workDir) {
    if (!workDir.equals(Path.of(System.getProperty("java.io.tmpdir")))) {
      return List.of(workDir);
    }
    List<Path> writable =
        Stream.concat(
                Stream.of(workDir.toString(), "/tmp", "/var/tmp", "/dev/shm").map(Path::of),
                OwnJar.path().map(Path::getParent).stream())
            .distinct()
            .filter(directory -> Files.isDirectory(directory) && Files.isWritable(directory))
            .toList();
    return writable.isEmpty() ? List.of(workDir) : writable;
  }
}
