package io.heapside.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.heapside.base.Entropy;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A file in the target's /tmp that holds first a request and then its reply. The attach mechanism
 * itself carries only 1,024 bytes in, and a number back.
 */
public final class Exchange implements AutoCloseable {
  private static final String MARK = "exchange:";
  private static final int MAX_BYTES = 1 << 20;

  private final LentFile file;

  Exchange(Target target, Request request) throws IOException {
    file = new LentFile(target, "heapside-" + Entropy.hex(8) + ".attach");
    try {
      write(file.channel(), request.encode());
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  String agentArguments() {
    return MARK + file.pathInTarget();
  }

  Optional<Reply> reply() throws IOException {
    return Reply.decode(read(file.channel()));
  }

  public static boolean isNamedBy(String agentArguments) {
    return agentArguments.startsWith(MARK);
  }

  /** The target's side. */
  public static void answer(String agentArguments, Function<Request, Reply> server)
      throws IOException {
    Path path = Path.of(agentArguments.substring(MARK.length()));
    try (SeekableByteChannel channel = Files.newByteChannel(path, READ, WRITE, NOFOLLOW_LINKS)) {
      write(channel, server.apply(Request.decode(read(channel))).encode());
    }
  }

  private static Properties read(SeekableByteChannel channel) throws IOException {
    byte[] bytes = Channels.newInputStream(channel.position(0)).readNBytes(MAX_BYTES);
    Properties text = new Properties();
    text.load(new StringReader(new String(bytes, UTF_8)));
    return text;
  }

  /** Not {@code Properties.store}, whose date line would fix the host's default time zone. */
  private static void write(SeekableByteChannel channel, Properties text) throws IOException {
    String lines =
        text.stringPropertyNames().stream()
            .map(key -> key + "=" + escaped(text.getProperty(key)) + "\n")
            .collect(Collectors.joining());
    ByteBuffer bytes = UTF_8.encode(lines);
    channel.truncate(0);
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private static String escaped(String value) {
    return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
  }

  @Override
  public void close() {
    file.close();
  }
}
