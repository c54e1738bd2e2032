package io.heapside.cli.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.heapside.cli.attach.Refusal.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's attach listener, by version 1 of its protocol. The module jdk.attach speaks that too,
 * but a JRE lacks it, and on JDK 17 it sends SIGQUIT to any process at all.
 */
final class Listener {
  private static final Duration HANDLER_WITHIN = Duration.ofSeconds(2);
  private static final Duration SOCKET_WITHIN = Duration.ofSeconds(15);
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(90);
  private static final int MAX_BYTES = 8 << 20;
  private static final Pattern DISABLED = Pattern.compile("-XX:([+-])DisableAttachMechanism");
  private static final Pattern CANNOT_ATTACH = Pattern.compile("sun\\.rt\\.jvmCapabilities\0+0");

  private final Target target;
  private final Path socket;
  private @Nullable String properties;

  /** Has the JVM start its listener, unless that runs already. */
  Listener(Target target) throws IOException {
    this.target = target;
    socket = target.temp().resolve(".java_pid" + target.innerPid());
    if (target.isStopped()) {
      throw new Refusal(
          Kind.UNREACHABLE,
          "JVM %d is stopped. Let it go on first: kill -CONT %1$d".formatted(target.pid()));
    }
    if (!isUp()) {
      wake();
    }
  }

  /** The JVM's system properties, as the answer to the first command. */
  String properties() {
    return Objects.requireNonNull(properties);
  }

  /** Returns the whole answer, whose first line is 0 if the JVM took the command. */
  String ask(String command, String first, String second, String third) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      CompletableFuture.delayedExecutor(ANSWER_WITHIN.toSeconds(), TimeUnit.SECONDS)
          .execute(() -> hangUp(channel));
      String request = String.join("\0", "1", command, first, second, third, "");
      Channels.newOutputStream(channel).write(request.getBytes(UTF_8));
      return new String(Channels.newInputStream(channel).readNBytes(MAX_BYTES), UTF_8);
    } catch (ClosedChannelException e) {
      throw silence(ANSWER_WITHIN);
    }
  }

  private static void hangUp(SocketChannel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      // The read has ended either way.
    }
  }

  /**
   * A dead JVM leaves its socket behind, and anyone can put one into /tmp. The test is a whole
   * command, since a newer JVM logs an error for a caller that says nothing.
   */
  private boolean isUp() {
    try {
      if (properties == null
          && Files.getAttribute(socket, "unix:uid", NOFOLLOW_LINKS).equals(target.uid())
          && !Files.isSymbolicLink(socket)) {
        properties = ask("properties", "", "", "");
      }
    } catch (NoSuchFileException | ConnectException e) {
      return false;
    } catch (IOException hungUp) {
      properties = "";
    }
    return properties != null;
  }

  private void wake() throws IOException {
    if (hasAttachDisabled()) {
      throw new Refusal(
          Kind.ATTACH_DISABLED,
          "JVM %d runs with -XX:+DisableAttachMechanism. Restart it without that, or with -javaagent."
              .formatted(target.pid()));
    }
    // A JVM that is just starting has no handler yet. With -Xrs it opens the socket unasked.
    if (!await(HANDLER_WITHIN, true)) {
      throw new Refusal(
          Kind.NO_SIGNAL,
          "JVM %d does not handle SIGQUIT, as under -Xrs, and %s is gone. The signal that asks for a new one would kill it, so none was sent. Restart it with -javaagent."
              .formatted(target.pid(), "/tmp/" + socket.getFileName()));
    }
    try (LentFile trigger = new LentFile(target, ".attach_pid" + target.innerPid())) {
      // A JVM drops a signal that comes early in its start.
      for (Duration patience : new Duration[] {HANDLER_WITHIN, SOCKET_WITHIN}) {
        if (!isUp() && now().catchesQuit()) {
          sendQuit();
        }
        if (await(patience, false)) {
          return;
        }
      }
    }
    throw silence(SOCKET_WITHIN);
  }

  private boolean await(Duration patience, boolean orHandler) {
    long start = System.nanoTime();
    while (!isUp() && !(now().catchesQuit() && orHandler)) {
      if (System.nanoTime() - start > patience.toNanos()) {
        return false;
      }
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    return true;
  }

  private Target now() {
    return Target.find(target.pid()).orElseThrow(() -> Target.noSuchProcess(target.pid()));
  }

  /** Java has no call for this signal, and a small image has {@code kill} only in its shell. */
  private void sendQuit() throws IOException {
    Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -s QUIT " + target.pid()).start();
    if (kill.onExit().join().exitValue() != 0) {
      throw new IOException(new String(kill.getErrorStream().readAllBytes(), UTF_8).strip());
    }
  }

  /**
   * Such a JVM would answer the signal with a thread dump on its standard output. Its performance
   * counters tell for sure, but it may have none.
   */
  private boolean hasAttachDisabled() throws IOException {
    Optional<Path> counters =
        target.mappedFiles().stream()
            .filter(file -> file.matches("/.*/hsperfdata_[ -~]*/" + target.innerPid()))
            .map(target::reach)
            .filter(Files::isRegularFile)
            .findFirst();
    if (counters.isPresent()) {
      try (InputStream in = Files.newInputStream(counters.get())) {
        return CANNOT_ATTACH.matcher(new String(in.readNBytes(MAX_BYTES), ISO_8859_1)).find();
      }
    }
    Matcher flags = DISABLED.matcher(target.environment() + " " + target.commandLine());
    return flags
        .results()
        .reduce((a, b) -> b)
        .filter(last -> last.group(1).equals("+"))
        .isPresent();
  }

  private Refusal silence(Duration waited) {
    return new Refusal(
        Kind.UNREACHABLE,
        "JVM %d gave no answer in %d s. It may be in a long GC or hung. Try again."
            .formatted(target.pid(), waited.toSeconds()));
  }
}
