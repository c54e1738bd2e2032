package io.heapside.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A host whose tool is ready for questions. */
public final class Subject implements AutoCloseable {
  private final Host host;
  private final @Nullable Api api;

  Subject(Host host, @Nullable Api api) {
    this.host = host;
    this.api = api;
  }

  public Host host() {
    return host;
  }

  public Api api() {
    if (api == null) {
      throw new IllegalStateException("This host has no agent");
    }
    return api;
  }

  /** Heapside's id for the object in a static field. Costs no scan. */
  public String idOfStatic(Class<?> owner, String field) throws IOException, InterruptedException {
    return api()
        .get("/classes/" + owner.getName() + "?depth=0")
        .requiredAt("/classes/0/statics/" + field + "/id")
        .asText();
  }

  /** Runs a command of Arthas, and returns its first result. */
  public JsonNode arthas(String command) throws IOException, InterruptedException {
    JsonNode request =
        JsonNodeFactory.instance.objectNode().put("action", "exec").put("command", command);
    JsonNode reply = api().post("/api", request.toString());
    if (!reply.path("state").asText().equals("SUCCEEDED")) {
      throw new IOException("Arthas failed at " + command + ": " + reply);
    }
    return reply.at("/body/results/0");
  }

  @Override
  public void close() {
    host.close();
  }
}
