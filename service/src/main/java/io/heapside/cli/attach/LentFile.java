package io.heapside.cli.attach;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.heapside.base.ScratchFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A file in the target's /tmp that only its user can read, until it is closed. The command may run
 * as root, so it follows no link there, and uses only the channel that it opened.
 */
final class LentFile implements AutoCloseable {
  private final String name;
  private final Path path;
  private final ScratchFile file;
  private final SeekableByteChannel channel;

  LentFile(Target target, String name) throws IOException {
    this.name = name;
    path = target.temp().resolve(name);
    // A command that was killed leaves its files behind.
    Files.deleteIfExists(path);
    file = ScratchFile.at(path);
    channel = file.open();
    try {
      if (!target.isOfThisUser()) {
        Files.setAttribute(path, "unix:uid", target.uid(), NOFOLLOW_LINKS);
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  SeekableByteChannel channel() {
    return channel;
  }

  String pathInTarget() {
    return "/tmp/" + name;
  }

  /** Gives it to the target for good. Returns its path there. */
  String leaveAs(String lastingName) throws IOException {
    Files.move(path, path.resolveSibling(lastingName), StandardCopyOption.ATOMIC_MOVE);
    return "/tmp/" + lastingName;
  }

  @Override
  public void close() {
    file.close();
    try {
      channel.close();
    } catch (IOException e) {
      // The file is gone, so nothing is lost.
    }
  }
}
