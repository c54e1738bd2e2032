package io.heapside.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.heapside.monitor.health.Check;
import io.heapside.monitor.health.Health;
import io.heapside.monitor.health.Verdict;
import java.io.IOException;
import java.util.List;

/** The probes. They only read the checks' last results. */
public final class HealthHandlers {
  static final String UP = "{\"status\":\"UP\"}\n";
  static final String DOWN = "{\"status\":\"DOWN\"}\n";

  private final Health health;

  public HealthHandlers(Health health) {
    this.health = health;
  }

  void live(Call call) throws IOException {
    reply(call, health.live());
  }

  void ready(Call call) throws IOException {
    reply(call, health.ready());
  }

  private static void reply(Call call, List<Check> checks) throws IOException {
    Verdict[] verdicts = new Verdict[checks.size()];
    boolean allUp = true;
    for (int i = 0; i < verdicts.length; i++) {
      verdicts[i] = checks.get(i).verdict();
      allUp &= verdicts[i].isUp();
    }
    boolean isUp = allUp;
    call.status(isUp ? 200 : 503);
    if (call.access() == Access.NONE) {
      call.stream("application/json").write((isUp ? UP : DOWN).getBytes(US_ASCII));
      return;
    }
    call.json(
        json -> {
          json.writeStartObject();
          json.writeStringField("status", isUp ? "UP" : "DOWN");
          json.writeArrayFieldStart("checks");
          for (int i = 0; i < verdicts.length; i++) {
            json.writeStartObject();
            json.writeStringField("name", checks.get(i).name());
            json.writeStringField("status", verdicts[i].isUp() ? "UP" : "DOWN");
            if (verdicts[i].detail() != null) {
              json.writeStringField("detail", verdicts[i].detail());
            }
            json.writeNumberField("ageMs", ScanParameters.millis(checks.get(i).age()));
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }
}
