package io.heapside.bench.shapes;

import io.heapside.bench.app.TomcatServer;
import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Api;
import io.heapside.bench.rig.Jdk;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Program;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.rig.Tool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a shape's host, with its load if it is a server, and has it visited. */
record Stage(Lab lab, Jdk jdk, Shape shape) {
  private static final int WARM_UP_MILLIS = 5000;
  private static final int PARTITIONS = 200;
  private static final int RECORDS_PER_ROUND = 100;

  interface Visitor {
    void visit(Subject subject) throws IOException, InterruptedException;
  }

  /** Returns a sentence about the load, or nothing. */
  String run(Visitor visitor) throws IOException, InterruptedException {
    if (shape == Shape.KAFKA) {
      return kafka(visitor);
    } else if (shape == Shape.TOMCAT) {
      return tomcat(visitor);
    }
    try (Subject subject = start(List.of())) {
      visitor.visit(subject);
      return "";
    }
  }

  private Subject start(List<Path> libraries, String... more)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(shape.arguments());
    arguments.addAll(List.of(more));
    return lab.start(
        Tool.HEAPSIDE,
        jdk,
        shape.flags(),
        libraries,
        shape.app(),
        arguments.toArray(String[]::new));
  }

  private String tomcat(Visitor visitor) throws IOException, InterruptedException {
    int port = Lab.freePort();
    Api client = new Api("http://127.0.0.1:" + port, "");
    try (Subject subject = start(List.of(lab.project().resolve("bench/target/lib/*")), "" + port)) {
      return underLoad(
          subject,
          visitor,
          number -> {
            client.text("/cart;jsessionid=s" + (number * 7919 % TomcatServer.SESSIONS));
            return 1;
          });
    }
  }

  private String kafka(Visitor visitor) throws IOException, InterruptedException {
    Path example = lab.project().resolve("examples/kafka");
    Path libraries = example.resolve("target/libs/*");
    String classPath = libraries + ":" + example.resolve("target/classes");
    Path directory = lab.newDirectory();
    String address = "127.0.0.1:" + Lab.freePort();
    String config =
        Files.writeString(
                directory.resolve("server.properties"),
                Files.readString(example.resolve("server.properties"))
                    .replace("127.0.0.1:9092", address)
                    .replace("127.0.0.1:9093", "127.0.0.1:" + Lab.freePort())
                    .replace("kafka-data", directory.resolve("data").toString()))
            .toString();
    Program.output(
        java(
            classPath,
            "kafka.tools.StorageTool",
            "format",
            "-t",
            "A".repeat(21) + "w",
            "-c",
            config));
    try (Subject subject = start(List.of(libraries), config)) {
      Process client =
          new ProcessBuilder(java(classPath, "io.heapside.examples.kafka.Traffic", address))
              .redirectError(directory.resolve("client.log").toFile())
              .start();
      try (Writer commands = client.outputWriter(StandardCharsets.UTF_8)) {
        BufferedReader replies = client.inputReader(StandardCharsets.UTF_8);
        tell(commands, replies, "create orders " + PARTITIONS);
        return underLoad(
            subject,
            visitor,
            number -> {
              tell(commands, replies, "send orders " + RECORDS_PER_ROUND);
              return RECORDS_PER_ROUND;
            });
      } finally {
        client.destroyForcibly().waitFor();
      }
    }
  }

  private List<String> java(String classPath, String... arguments) {
    List<String> line = new ArrayList<>(List.of(jdk.tool("java"), "-cp", classPath));
    line.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    line.addAll(List.of(arguments));
    return line;
  }

  private static void tell(Writer commands, BufferedReader replies, String command)
      throws IOException {
    commands.write(command + "\n");
    commands.flush();
    if (!"done".equals(replies.readLine())) {
      throw new IOException("Kafka's client failed at " + command + "; see its client.log");
    }
  }

  private static String underLoad(Subject subject, Visitor visitor, Load.Round round)
      throws IOException, InterruptedException {
    try (Load load = new Load(round)) {
      Thread.sleep(WARM_UP_MILLIS);
      visitor.visit(subject);
      return "Meanwhile it answered " + Samples.format(load.rate()) + " requests a second.";
    }
  }
}
