package io.heapside.retention;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.retention.apps.Keeper;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A running {@link Keeper}, and short ways to ask about it. */
record Kept(Host host) implements AutoCloseable {
  static final String APP = Keeper.class.getName();

  static Kept start(UnaryOperator<HostBuilder> setup) {
    Host host = setup.apply(Host.of(Keeper.class).option("maxPause", "60s")).start();
    host.await("ready");
    return new Kept(host);
  }

  static JsonNode json(RequestSpecification request, String path) {
    Response reply = request.get(path);
    assertThat(reply.statusCode()).as("%s: %s", path, reply.asString()).isEqualTo(200);
    try {
      return new ObjectMapper().readTree(reply.asString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> texts(JsonNode array, String member) {
    return array.valueStream().map(item -> item.path(member).asText()).toList();
  }

  static JsonNode having(JsonNode array, String member, String text) {
    return array
        .valueStream()
        .filter(item -> item.path(member).asText().equals(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + member + " " + text + " in " + array));
  }

  JsonNode get(String path) {
    return json(host.read(), path);
  }

  String tell(String command) {
    return host.send(command).await("done");
  }

  /** The id of each Mark, by its name. */
  Map<String, String> marks() {
    Map<String, String> ids = new HashMap<>();
    for (JsonNode mark : json(host.admin(), "/heap/instances?class=Keeper.Mark").get("instances")) {
      ids.put(mark.at("/fields/name").asText(), mark.get("id").asText());
    }
    return ids;
  }

  String idOfStatic(String field) {
    return get("/classes/" + APP + "?depth=0").at("/classes/0/statics/" + field + "/id").asText();
  }

  @Override
  public void close() {
    host.close();
  }
}
