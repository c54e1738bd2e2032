package io.heapside.object.call;

import static io.heapside.object.Viewer.body;
import static io.heapside.object.Viewer.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.object.Viewer;
import io.restassured.response.Response;
import java.nio.charset.StandardCharsets;

/** Sends admin requests, whose JSON may have single quotes and bare names. */
final class Admin {
  private final Host host;
  private final Viewer viewer;

  Admin(Host host, Class<?> statics) {
    this.host = host;
    viewer = new Viewer(host, Host.ADMIN_TOKEN, statics);
  }

  /** The route of the object at a path from the class's static fields. */
  String object(String path) {
    return "/objects/" + viewer.idAt(path);
  }

  /** The same object as an argument. */
  String argument(String path) {
    return "{id: '" + viewer.idAt(path) + "'}";
  }

  JsonNode value(String path) {
    return viewer.at(path).get("value");
  }

  Response send(String method, String route, String body) {
    byte[] bytes = json(body).toString().getBytes(StandardCharsets.UTF_8);
    return host.admin().contentType("application/json").body(bytes).request(method, route);
  }

  Response invoke(String target, String method, String args) {
    return send("POST", target + "/invoke", "{method: '%s', args: [%s]}".formatted(method, args));
  }

  JsonNode result(String target, String method, String args) {
    return body(200, invoke(target, method, args)).get("result");
  }

  Response construct(String type, String args) {
    return send("POST", "/classes/" + type + "/new", "{args: [" + args + "]}");
  }

  Response write(String target, String field, Object value) {
    return send("PUT", target + "/fields/" + field, "{value: " + value + "}");
  }

  void collect() {
    body(200, host.admin().post("/heap/gc"));
  }

  static String detail(int status, Response response) {
    return body(status, response).get("detail").asText();
  }
}
