package io.heapside.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * This process's id. {@link ProcessHandle} is the last resort, since its first use leaves a
 * ThreadPoolExecutor in the heap, which a listing would show beside the application's.
 */
public final class ProcessId {
  private ProcessId() {}

  public static long current() {
    try {
      return Long.parseLong(Files.readSymbolicLink(Path.of("/proc/self")).toString());
    } catch (IOException noProc) {
      return ProcessHandle.current().pid();
    }
  }
}
