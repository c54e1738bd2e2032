package io.heapside.bench.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A JDK that hosts run on. */
public record Jdk(Path home) {
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  /** As in 17. */
  public int feature() throws IOException, InterruptedException {
    return Integer.parseInt(Program.find("(\\d+)", version()));
  }

  /** As in "openjdk 17.0.9 2023-10-17". */
  public String version() throws IOException, InterruptedException {
    return Program.output(List.of(tool("java"), "--version")).lines().findFirst().orElseThrow();
  }
}
