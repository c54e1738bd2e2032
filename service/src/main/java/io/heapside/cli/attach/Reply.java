package io.heapside.cli.attach;

import io.heapside.config.Syntax;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What came of a {@link Request}.
 *
 * @param endpoint where Heapside runs now, after an attach
 * @param cause why it failed
 */
public record Reply(Outcome outcome, @Nullable Endpoint endpoint, String cause) {
  /** The target's user can write anything into a reply, and root may paste it into a shell. */
  private static final Pattern URL = Pattern.compile("http://[\\w.:%\\[\\]-]+:\\d+");

  /** The first three follow an attach, and the others a detach. */
  public enum Outcome {
    STARTED,
    RUNNING,
    FAILED,
    STOPPED,
    EMBEDDED,
    ABSENT
  }

  public static Reply of(Outcome outcome, @Nullable Endpoint endpoint) {
    return new Reply(outcome, endpoint, "");
  }

  public static Reply failed(String cause) {
    return new Reply(Outcome.FAILED, null, cause);
  }

  Properties encode() {
    Properties text = new Properties();
    text.setProperty("outcome", outcome.name());
    text.setProperty("cause", cause);
    if (endpoint != null) {
      text.setProperty("url", endpoint.url());
      text.setProperty("generated", Boolean.toString(endpoint.isTokenGenerated()));
      endpoint.tokenFile().ifPresent(file -> text.setProperty("tokenFile", file));
      endpoint.limitation().ifPresent(reason -> text.setProperty("limitation", reason));
    }
    return text;
  }

  /** Empty if the text is no reply. */
  static Optional<Reply> decode(Properties text) {
    Endpoint endpoint =
        URL.matcher(text.getProperty("url", "")).matches()
            ? new Endpoint(
                text.getProperty("url"),
                Optional.ofNullable(text.getProperty("tokenFile")),
                Boolean.parseBoolean(text.getProperty("generated")),
                Optional.ofNullable(text.getProperty("limitation")))
            : null;
    return Syntax.choice(Outcome.class)
        .parse(text.getProperty("outcome", ""))
        .map(outcome -> new Reply(outcome, endpoint, text.getProperty("cause", "")));
  }
}
