package io.heapside.bridge.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** A small project in a folder, built as a user would: with javac, then g++. */
record Sample(Path dir) {
  static final Path SOURCES = Path.of("src/test/resources/samples").toAbsolutePath();
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final Path GENERATOR = Path.of("target/classes").toAbsolutePath();

  record Outcome(int status, String output) {
    String orFail() {
      assertThat(status).as(output).isZero();
      return output;
    }
  }

  /** Builds libsample.so and the classes from a folder under {@link #SOURCES}. */
  static Sample built(String name, Path dir, String... flags) throws Exception {
    Sample sample = new Sample(dir);
    Path sources = SOURCES.resolve(name);
    assertThat(sample.javac(filesIn(sources, ".java"))).isEmpty();
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(List.of(sources.resolve(name + ".cpp").toString(), "jni/jni_onload.cpp"));
    sample.link(arguments).orFail();
    return sample;
  }

  static List<Path> filesIn(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  /** The processor is found as javac finds it for a user, through META-INF/services. */
  List<Diagnostic<? extends JavaFileObject>> javac(List<Path> sources) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of(
            "-Xlint:all,-processing",
            "--class-path=" + GENERATOR,
            "--processor-path=" + GENERATOR,
            "-s",
            dir.toString(),
            "-d",
            dir.resolve("classes").toString());
    try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      var units = files.getJavaFileObjectsFromPaths(sources);
      compiler.getTask(null, files, diagnostics, options, null, units).call();
    }
    return diagnostics.getDiagnostics();
  }

  Outcome link(List<String> inputs) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-shared", "-o", "libsample.so"));
    arguments.add("-Wl,-z,defs,--version-script=jni/jni_exports.map");
    arguments.addAll(inputs);
    return gxx(arguments);
  }

  Outcome gxx(List<String> arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("g++", "-std=c++17", "-fPIC", "-pthread", "-Ijni"));
    command.addAll(List.of("-Wall", "-Wextra", "-Wshadow", "-Wpedantic", "-Werror"));
    command.addAll(List.of("-I" + JDK.resolve("include"), "-I" + JDK.resolve("include/linux")));
    command.addAll(arguments);
    return run(command);
  }

  /** All that the JVM prints, so a complaint of -Xcheck:jni spoils any expected text. */
  List<String> java(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(JDK.resolve("bin/java").toString()));
    command.addAll(List.of("-Xcheck:jni", "-Xmx32m", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(List.of("-Djava.library.path=" + dir, "-cp", "classes"));
    command.addAll(List.of(arguments));
    return run(command).orFail().lines().toList();
  }

  Outcome run(List<String> command) throws Exception {
    Path log = Files.createTempFile(dir, "output", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
      return new Outcome(process.exitValue(), Files.readString(log));
    } finally {
      process.destroyForcibly();
    }
  }
}
