package io.heapside.config;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Heapside cannot start as configured. The message names the cause and the remedy, in one line. */
public final class SetupException extends RuntimeException {
  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }

  /** For example: "Cannot read tokenFile /a/b" + ": permission denied. " + the remedy. */
  public SetupException(String failure, IOException cause, String remedy) {
    super(failure + ": " + reason(cause) + ". " + remedy, cause);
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
