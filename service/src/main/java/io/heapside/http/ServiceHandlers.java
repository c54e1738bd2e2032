package io.heapside.http;

import java.io.IOException;

/** The routes about Heapside itself. */
public final class ServiceHandlers {
  void specification(Call call) throws IOException {
    call.resource("application/yaml", "/openapi.yaml");
  }
}
