package io.heapside.http;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** Jetty does not watch a connection while its request is being served, so this takes a look. */
final class Hangups {
  private Hangups() {}

  /** A socket that is readable with nothing to read is at its end. Consumes no input. */
  static boolean hasEnded(SocketChannel channel) {
    try (Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_READ);
      return selector.selectNow() > 0 && channel.socket().getInputStream().available() == 0;
    } catch (ClosedChannelException e) {
      return true;
    } catch (IOException e) {
      return !channel.isOpen() || channel.socket().isInputShutdown();
    }
  }
}
