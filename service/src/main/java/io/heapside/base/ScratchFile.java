package io.heapside.base;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file that only its owner can read, removed on close or at exit. The directory may be shared
 * with strangers, so the name cannot be guessed, and the file is created and opened in one step
 * that follows no link.
 */
public final class ScratchFile implements AutoCloseable {
  private final Path path;
  private @Nullable ExitHook atExit;
  private boolean created;

  private ScratchFile(Path path) {
    this.path = path;
  }

  /**
   * Writes {@code heapside-<pid>-<random><suffix>}.
   *
   * @throws IllegalStateException if the JVM is exiting
   */
  public static ScratchFile write(Path directory, String suffix, InputStream content)
      throws IOException {
    String name = "heapside-" + ProcessId.current() + "-" + Entropy.hex(6) + suffix;
    ScratchFile file = new ScratchFile(directory.resolve(name).toAbsolutePath());
    try {
      file.create(content);
    } catch (IOException e) {
      file.close();
      throw e;
    }
    return file;
  }

  /** One with a name that another program expects. {@link #open} creates it. */
  public static ScratchFile at(Path path) {
    return new ScratchFile(path);
  }

  /** Absolute. */
  public Path path() {
    return path;
  }

  /** Holds the lock throughout, so an exit at this moment waits and then removes the file. */
  private synchronized void create(InputStream content) throws IOException {
    try (OutputStream out = Channels.newOutputStream(open())) {
      content.transferTo(out);
    }
  }

  /** Creates the file, which must not exist, for reading and writing. */
  public synchronized SeekableByteChannel open() throws IOException {
    atExit = new ExitHook(this::remove);
    FileAttribute<?> ownerOnly =
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    SeekableByteChannel channel =
        Files.newByteChannel(path, Set.of(CREATE_NEW, READ, WRITE), ownerOnly);
    created = true;
    return channel;
  }

  @Override
  public void close() {
    remove();
    if (atExit != null) {
      atExit.close();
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
}
