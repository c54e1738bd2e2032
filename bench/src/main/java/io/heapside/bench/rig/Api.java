package io.heapside.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A tool's JSON interface. */
public final class Api {
  /** Any status but 200. The message quotes the reply. */
  public static final class Refusal extends IOException {
    Refusal(String message) {
      super(message);
    }
  }

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final ObjectMapper json = new ObjectMapper();
  private final String url;
  private final String token;

  /** An empty token sends no Authorization header. */
  public Api(String url, String token) {
    this.url = url;
    this.token = token;
  }

  public String url() {
    return url;
  }

  public String token() {
    return token;
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return send(request(path).build());
  }

  public String text(String path) throws IOException, InterruptedException {
    return bodyOf(request(path).build());
  }

  public JsonNode post(String path, String body) throws IOException, InterruptedException {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build());
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE);
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  private JsonNode send(HttpRequest request) throws IOException, InterruptedException {
    return json.readTree(bodyOf(request));
  }

  private String bodyOf(HttpRequest request) throws IOException, InterruptedException {
    HttpResponse<String> reply = client.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new Refusal(request + " gave " + reply.statusCode() + ": " + reply.body());
    }
    return reply.body();
  }
}
