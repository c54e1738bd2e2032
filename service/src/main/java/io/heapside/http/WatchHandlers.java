package io.heapside.http;

import java.io.IOException;

/** The route that shows the configured watches, of which the config file cannot hold any yet. */
public final class WatchHandlers {
  void watches(Call call) throws IOException {
    call.json(json -> json.writeRawValue("{\"watches\":[],\"classes\":[]}"));
  }
}
