package io.heapside.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.heapside.base.Log;
import io.heapside.base.SidecarThread;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/**
 * A random token in a file that only its owner can read, removed on close or at exit. The directory
 * may be shared with strangers, so the name cannot be guessed, and the file is created and opened
 * in one step that follows no link.
 */
final class GeneratedTokenFile implements AutoCloseable {
  private static final String EXITING = "The JVM is already exiting.";

  private final SecureRandom random = new SecureRandom();
  private final Thread atExit = new SidecarThread("exit", this::remove);
  private final Path path;
  private boolean created;

  GeneratedTokenFile(Path directory) {
    String name = "heapside-" + ProcessHandle.current().pid() + "-" + randomHex(6) + ".token";
    path = directory.resolve(name).toAbsolutePath();
  }

  Path path() {
    return path;
  }

  /** Holds the lock throughout, so an exit at this moment waits and then removes the file. */
  synchronized TokenDigest create() {
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
    } catch (IllegalStateException e) {
      throw new SetupException(EXITING);
    }
    String token = randomHex(32);
    FileAttribute<?> ownerOnly =
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    try (OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(path, Set.of(CREATE_NEW, WRITE), ownerOnly))) {
      created = true;
      out.write((token + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      close();
      throw new SetupException(
          "Cannot write a token into workDir " + path.getParent(),
          e,
          "Set workDir to a writable directory, or set tokenFile.");
    }
    return new TokenDigest(token);
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException e) {
      // The JVM is exiting, and the hook finds nothing left to do.
    }
  }

  private synchronized void remove() {
    try {
      if (created) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      Log.line("could not remove " + path + ": " + e);
    }
  }

  private String randomHex(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
