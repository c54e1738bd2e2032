package io.heapside.http;

import java.io.IOException;

/** The routes about Heapside itself. */
public final class ServiceHandlers {
  void live(Call call) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("status", "UP");
          json.writeEndObject();
        });
  }

  void specification(Call call) throws IOException {
    call.resource("application/yaml", "/openapi.yaml");
  }
}
