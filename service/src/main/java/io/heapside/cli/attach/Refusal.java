package io.heapside.cli.attach;

/** A command has changed nothing. The message names the cause and the remedy. */
public final class Refusal extends RuntimeException {
  /** Each with its exit code. */
  public enum Kind {
    NOT_STARTED(1, "Heapside could not start"),
    USAGE(2, "Wrong arguments"),
    NO_PROCESS(3, "No such process"),
    NOT_A_JVM(4, "The process is not a HotSpot JVM"),
    WRONG_USER(5, "The process is another user's"),
    TOO_OLD(6, "Java is older than 17"),
    ATTACH_DISABLED(7, "The JVM has attach disabled"),
    AGENTS_DISABLED(8, "The JVM loads no agent while it runs"),
    NO_SIGNAL(9, "The JVM runs with -Xrs, and its attach socket is gone"),
    UNREACHABLE(10, "The JVM cannot be reached, or gives no answer"),
    RUNS_ALREADY(11, "Heapside runs already, so the options were not applied"),
    NOT_ATTACHED(12, "There is no Heapside to detach");

    private final int exitCode;
    private final String meaning;

    Kind(int exitCode, String meaning) {
      this.exitCode = exitCode;
      this.meaning = meaning;
    }

    public int exitCode() {
      return exitCode;
    }

    public String meaning() {
      return meaning;
    }
  }

  private final Kind kind;

  public Refusal(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
