package io.heapside.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/** One connection, for the requests and the manners that an HTTP client would not allow. */
final class Wire implements AutoCloseable {
  private final Socket socket = new Socket();

  Wire(String url) throws IOException {
    URI server = URI.create(url);
    socket.setSoTimeout(20_000);
    socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
  }

  /** For example {@code request("GET /", "Accept: text/plain")}. */
  Wire request(String target, String... headers) throws IOException {
    StringBuilder head = new StringBuilder(target + " HTTP/1.1\r\nHost: localhost\r\n");
    for (String header : headers) {
      head.append(header).append("\r\n");
    }
    return send(head + "\r\n");
  }

  Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return this;
  }

  /** Reads the head of the next reply, and no more. */
  String head() throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = socket.getInputStream().read();
      if (next < 0) {
        throw new IOException("Closed after: " + head);
      }
      head.append((char) next);
    }
    return head.toString();
  }

  int status() throws IOException {
    return Integer.parseInt(head().substring(9, 12));
  }

  /** Reads until the server closes the connection. */
  String rest() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
