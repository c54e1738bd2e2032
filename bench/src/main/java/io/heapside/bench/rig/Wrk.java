package io.heapside.bench.rig;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * One request that wrk repeats over eight connections.
 *
 * @param body to POST; empty for a GET
 * @param expected text that every reply must hold
 */
public record Wrk(Subject subject, String path, String body, String expected) {
  public static void checkInstalled() throws IOException, InterruptedException {
    try {
      Program.output(List.of("sh", "-c", "command -v wrk"));
    } catch (IOException e) {
      throw new IOException(
          "wrk is not on the PATH. Install it with `apt-get install wrk`, or build it from"
              + " https://github.com/wg/wrk",
          e);
    }
  }

  /** A wrong or lost reply is an IOException. */
  public double requestsPerSecond(int seconds) throws IOException, InterruptedException {
    Path script = subject.host().directory().resolve("check.lua");
    try (InputStream source = Wrk.class.getResourceAsStream("/check.lua")) {
      Files.copy(requireNonNull(source), script, StandardCopyOption.REPLACE_EXISTING);
    }
    List<String> command =
        new ArrayList<>(List.of("wrk", "-t1", "-c8", "-d" + seconds, "-s", script.toString()));
    Api api = subject.api();
    if (!api.token().isEmpty()) {
      command.addAll(List.of("-H", "Authorization: Bearer " + api.token()));
    }
    command.addAll(List.of(api.url() + path, "--", expected));
    if (!body.isEmpty()) {
      command.add(body);
    }
    String output = Program.output(command);
    if (!Program.find("^Failed: (\\d+)", output).equals("0")) {
      throw new IOException("Not every reply held " + expected + ":\n" + output);
    }
    return Double.parseDouble(Program.find("^Requests/sec: +(\\S+)", output));
  }
}
