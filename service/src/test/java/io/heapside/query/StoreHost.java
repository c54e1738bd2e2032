package io.heapside.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.heapside.harness.Host;
import io.heapside.query.apps.Store;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URLEncoder;
import java.util.List;

/** A running {@link Store}. Queries are written as {@code name=value} words. */
final class StoreHost implements AutoCloseable {
  private static final JsonMapper JSON = new JsonMapper();

  final Host host =
      Host.of(Store.class)
          .flags("-Xmx256m", "-XX:TieredStopAtLevel=1", "-Xlog:class+init=info:file=init.log")
          .start();

  StoreHost() {
    host.await("ready");
  }

  Response get(RequestSpecification request, String... words) {
    request.urlEncodingEnabled(false);
    for (String word : words) {
      String[] pair = word.split("=", 2);
      request.queryParam(pair[0], URLEncoder.encode(pair[1], UTF_8));
    }
    return request.get("/heap/instances");
  }

  Response read(String... words) {
    return get(host.read(), words);
  }

  JsonNode ok(String... words) {
    return body(200, read(words));
  }

  JsonNode admin(String... words) {
    return body(200, get(host.admin(), words));
  }

  static JsonNode body(int status, Response response) {
    assertThat(response.statusCode()).as(response::asString).isEqualTo(status);
    try {
      return JSON.readTree(response.asString());
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }

  static List<Integer> numbers(JsonNode reply) {
    return reply
        .get("instances")
        .valueStream()
        .map(row -> row.at("/fields/number").asInt())
        .toList();
  }

  @Override
  public void close() {
    host.close();
  }
}
