package io.heapside.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.heapside.bench.app.Console;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A running child JVM that obeys the {@link Console}. */
public final class Host implements AutoCloseable {
  private static final long PATIENCE_NANOS = SECONDS.toNanos(180);

  private final Jdk jdk;
  private final Path directory;
  private final long launchNanos;
  private final Process process;
  private final Writer commands;
  private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
  private final StringBuilder log = new StringBuilder();

  Host(Jdk jdk, List<String> arguments, Path directory) throws IOException {
    this.jdk = jdk;
    this.directory = directory;
    ProcessBuilder builder = new ProcessBuilder(jdk.tool("java"));
    builder.command().addAll(arguments);
    builder.environment().keySet().removeIf(name -> name.matches("HEAPSIDE_.*|.*JAVA.*_OPTIONS"));
    launchNanos = System.nanoTime();
    process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    commands = process.outputWriter(UTF_8);
    Thread reader = new Thread(this::readOutput, "host-output");
    reader.setDaemon(true);
    reader.start();
  }

  private void readOutput() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(Console.REPLY)) {
          replies.add(line.substring(Console.REPLY.length()));
        } else {
          record(line);
        }
      }
    } catch (IOException e) {
      record("(the output broke off: " + e + ")");
    }
  }

  private synchronized void record(String line) {
    log.append(line).append('\n');
  }

  /** All that the JVM has printed, but for its replies. */
  public synchronized String log() {
    return log.toString();
  }

  public long launchNanos() {
    return launchNanos;
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  /** The working directory, which is this host's alone. */
  public Path directory() {
    return directory;
  }

  public String tell(String command) throws IOException, InterruptedException {
    commands.write(command + "\n");
    commands.flush();
    long start = System.nanoTime();
    while (true) {
      String reply = replies.poll(100, MILLISECONDS);
      if (reply != null) {
        return reply;
      }
      checkWorthWaiting(start, "a reply to " + command);
    }
  }

  public double number(String command) throws IOException, InterruptedException {
    return Double.parseDouble(tell(command));
  }

  /** Waits for the line in which an agent announces its address. */
  String awaitUrl() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!log().contains("http://127.0.0.1:")) {
      checkWorthWaiting(start, "its agent's address");
      Thread.sleep(20);
    }
    return Program.find("(http://127\\.0\\.0\\.1:\\d+)", log());
  }

  private void checkWorthWaiting(long start, String awaited) throws IOException {
    if (!process.isAlive() || System.nanoTime() - start > PATIENCE_NANOS) {
      String state = process.isAlive() ? "hung" : "exited with " + process.exitValue();
      throw new IOException("The host " + state + " before " + awaited + ":\n" + log());
    }
  }

  /** The flags make jcmd's own JVM start as fast as it can. */
  public String jcmd(String... command) throws IOException, InterruptedException {
    List<String> line = new ArrayList<>();
    line.addAll(List.of(jdk.tool("jcmd"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
    line.add(Long.toString(process.pid()));
    line.addAll(List.of(command));
    return Program.output(line);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, 10, SECONDS).join();
    process.destroyForcibly().onExit().join();
  }
}
