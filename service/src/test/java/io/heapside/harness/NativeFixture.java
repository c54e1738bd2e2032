package io.heapside.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Builds a host application's own native library from a C file in src/test/native. */
public final class NativeFixture {
  private static final Map<String, Path> BUILT = new ConcurrentHashMap<>();

  private NativeFixture() {}

  public static Path library(String name) {
    return BUILT.computeIfAbsent(name, NativeFixture::compile);
  }

  private static Path compile(String name) {
    Path library = Host.JAR.resolveSibling("lib" + name + ".so");
    Path include = Jdk.current().home().resolve("include");
    try {
      Process cc =
          new ProcessBuilder(
                  "cc",
                  "-shared",
                  "-fPIC",
                  "-Wall",
                  "-Werror",
                  "-I" + include,
                  "-I" + include.resolve("linux"),
                  "-o",
                  library.toString(),
                  "src/test/native/" + name + ".c")
              .redirectErrorStream(true)
              .start();
      String printed = new String(cc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(cc.waitFor()).as(printed).isZero();
      return library;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
