package io.heapside.http;

import java.io.IOException;
import java.util.Locale;

/** The routes about Heapside itself. */
public final class ServiceHandlers {
  void access(Call call) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("access", call.access().name().toLowerCase(Locale.ROOT));
          json.writeEndObject();
        });
  }

  void specification(Call call) throws IOException {
    call.resource("application/yaml", "/openapi.yaml");
  }
}
