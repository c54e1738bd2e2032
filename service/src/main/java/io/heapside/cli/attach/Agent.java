package io.heapside.cli.attach;

import io.heapside.base.Entropy;
import io.heapside.base.OwnJar;
import io.heapside.cli.attach.Refusal.Kind;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads this jar into another JVM as an agent, to serve one request there. */
public final class Agent {
  private static final int OLDEST_JAVA = 17;
  private static final Pattern JAVA_VERSION =
      Pattern.compile("(?m)^java\\.specification\\.version=(?:1\\.)?(\\d{1,4})");

  /** Plain ASCII with no {@code =}, which ends the path, and within the protocol's 1,024 bytes. */
  private static final Pattern PASSABLE_PATH = Pattern.compile("[ -<>-~]{1,900}");

  private final Target target;

  public Agent(Target target) {
    this.target = target;
  }

  public Reply send(Request request) throws IOException {
    if (!Files.isWritable(target.temp())) {
      throw new Refusal(
          Kind.UNREACHABLE,
          "JVM %d has no writable /tmp, which attach needs. Mount one, or start it with -javaagent."
              .formatted(target.pid()));
    }
    // From here the link would lead into this file system, and not into the target's.
    if (Files.isSymbolicLink(target.temp()) && !target.sharesNamespace("mnt")) {
      throw new Refusal(
          Kind.UNREACHABLE,
          "In the container of JVM %d, /tmp is a symbolic link. Attach from inside it."
              .formatted(target.pid()));
    }
    Listener listener = new Listener(target);
    checkVersion(listener.properties());
    Path jar = OwnJar.path().orElseThrow().toAbsolutePath();
    try (Exchange exchange = new Exchange(target, request)) {
      return load(listener, canRead(jar.toString()) ? jar.toString() : copyOf(jar), exchange);
    }
  }

  /**
   * The copy stays, since the JVM keeps it on its class path for good. It has always the one name,
   * so that the class path does not grow with each attach.
   */
  private String copyOf(Path jar) throws IOException {
    try (LentFile copy = new LentFile(target, "heapside-" + Entropy.hex(8) + ".draft")) {
      Files.copy(jar, Channels.newOutputStream(copy.channel()));
      return copy.leaveAs("heapside-" + target.innerPid() + ".jar");
    }
  }

  private boolean canRead(String jar) throws IOException {
    return target.isOfThisUser()
        && PASSABLE_PATH.matcher(jar).matches()
        && target.seesSameFileAt(jar);
  }

  private void checkVersion(String properties) {
    Matcher version = JAVA_VERSION.matcher(properties);
    if (!version.find()) {
      throw new Refusal(
          Kind.UNREACHABLE,
          "JVM %d did not tell its version. Its heap may be full, or it may be a Java 8 that talks only to its own user. It said: %s"
              .formatted(target.pid(), gist(properties)));
    }
    if (Integer.parseInt(version.group(1)) < OLDEST_JAVA) {
      throw new Refusal(
          Kind.TOO_OLD,
          "JVM %d is Java %s. Heapside needs Java %d or later."
              .formatted(target.pid(), version.group(1), OLDEST_JAVA));
    }
  }

  private Reply load(Listener listener, String jar, Exchange exchange) throws IOException {
    String said =
        listener.ask("load", "instrument", "false", jar + "=" + exchange.agentArguments());
    return exchange.reply().orElseThrow(() -> explain(said));
  }

  private Refusal explain(String said) {
    if (said.contains("EnableDynamicAgentLoading")) {
      return new Refusal(
          Kind.AGENTS_DISABLED,
          "JVM %d loads no agent while it runs. Restart it with -XX:+EnableDynamicAgentLoading, or with -javaagent."
              .formatted(target.pid()));
    }
    if (said.contains("java.instrument") || said.contains("libinstrument")) {
      return new Refusal(
          Kind.AGENTS_DISABLED,
          "JVM %d lacks the module java.instrument, which any agent needs. Add it, or embed Heapside."
              .formatted(target.pid()));
    }
    return new Refusal(
        Kind.NOT_STARTED,
        "Heapside gave no reply from JVM %d, whose standard error may say why. The JVM said: %s"
            .formatted(target.pid(), gist(said)));
  }

  private static String gist(String answer) {
    String text = answer.replaceFirst("^-?\\d+\\s", "").strip().replaceAll("\\s+", " ");
    return text.isEmpty() ? "nothing" : text.substring(0, Math.min(text.length(), 300));
  }
}
