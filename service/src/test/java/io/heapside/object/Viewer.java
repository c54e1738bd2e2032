package io.heapside.object;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.heapside.harness.Host;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.Arrays;

/** Looks at a host's objects with one token, starting from the static fields of a class. */
public final class Viewer {
  private static final JsonMapper STRICT = new JsonMapper();
  private static final JsonMapper LITERALS =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private final Host host;
  private final String token;
  private final String root;

  public Viewer(Host host, String token, Class<?> statics) {
    this.host = host;
    this.token = token;
    this.root = ok("/classes/" + statics.getName(), "depth", 0).at("/classes/0/id").asText();
  }

  /** The parameters are names and values in turn. */
  Response get(String route, Object... parameters) {
    RequestSpecification request = host.withToken(token);
    for (int i = 0; i < parameters.length; i += 2) {
      request.queryParam((String) parameters[i], parameters[i + 1]);
    }
    return request.get(route);
  }

  JsonNode ok(String route, Object... parameters) {
    return body(200, get(route, parameters));
  }

  Response follow(String path, Object... parameters) {
    Object[] all = Arrays.copyOf(parameters, parameters.length + 2);
    all[parameters.length] = "path";
    all[parameters.length + 1] = path;
    return get("/objects/" + root, all);
  }

  public JsonNode at(String path, Object... parameters) {
    return body(200, follow(path, parameters));
  }

  public String idAt(String path) {
    return at(path, "depth", 0).required("id").asText();
  }

  public static JsonNode body(int status, Response response) {
    assertThat(response.statusCode()).as(response::asString).isEqualTo(status);
    return parse(STRICT, response.asString());
  }

  /** JSON with single quotes and bare names. */
  public static JsonNode json(String literal) {
    return parse(LITERALS, literal);
  }

  private static JsonNode parse(JsonMapper mapper, String text) {
    try {
      return mapper.readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }
}
