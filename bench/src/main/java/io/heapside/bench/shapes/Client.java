package io.heapside.bench.shapes;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.rig.Api;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks with the default maxPause until it is refused, and then with what the refusal suggests. */
final class Client {
  private static final Pattern SUGGESTION = Pattern.compile("pass maxPause=(\\d+ms)");
  private static final int MOST_REFUSALS = 4;

  /** What may be refused. */
  interface Request<T> {
    T send() throws IOException, InterruptedException;
  }

  private final Api api;
  private final Engine engine;
  private String maxPause = "";

  Client(Api api, Engine engine) {
    this.api = api;
    this.engine = engine;
  }

  Engine engine() {
    return engine;
  }

  /** Empty if the last {@link #insist} met no refusal. */
  String maxPause() {
    return maxPause;
  }

  <T> T insist(Request<T> request) throws IOException, InterruptedException {
    maxPause = "";
    for (int refusals = 0; ; refusals++) {
      try {
        return request.send();
      } catch (Api.Refusal refusal) {
        Matcher suggestion = SUGGESTION.matcher(String.valueOf(refusal.getMessage()));
        if (refusals == MOST_REFUSALS || !suggestion.find()) {
          throw refusal;
        }
        maxPause = suggestion.group(1);
      }
    }
  }

  JsonNode scan(String path) throws IOException, InterruptedException {
    return api.get(withOptions(path));
  }

  void takeBaseline() throws IOException, InterruptedException {
    api.post(withOptions("/heap/baselines"), "");
  }

  private String withOptions(String path) {
    return path
        + (path.contains("?") ? "&" : "?")
        + (engine == Engine.JVMTI ? "engine=jvmti" : "engine=auto")
        + (maxPause.isEmpty() ? "" : "&maxPause=" + maxPause);
  }
}
