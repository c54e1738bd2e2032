package io.heapside.config;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Heapside cannot start as configured. The message names the cause and the remedy, in one line. */
public final class SetupException extends RuntimeException {
  /** People try {@code token=..}, which is no option, and an error may quote what they wrote. */
  private static final Pattern TOKEN = Pattern.compile("(?i)(token[=:])[^\\s']+");

  public SetupException(String message) {
    this(message, null);
  }

  public SetupException(String message, @Nullable Throwable cause) {
    super(TOKEN.matcher(message).replaceAll("$1..."), cause);
  }

  /** For example: "Cannot read tokenFile /a/b" + ": permission denied. " + the remedy. */
  public SetupException(String failure, IOException cause, String remedy) {
    this(failure + ": " + reason(cause) + ". " + remedy, cause);
  }

  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(e instanceof FileSystemException f ? f.getReason() : e.getMessage());
  }
}
