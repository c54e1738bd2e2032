package io.heapside.object.call;

import static io.heapside.object.Viewer.body;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.object.call.apps.Playground;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random requests, most of them ill-typed, under -Xcheck:jni. */
class RandomCallsIT {
  private static final int REQUESTS = Integer.getInteger("heapside.randomCalls", 150);
  private static final List<String> SCALARS =
      List.of(
          """
          null true 0 1 -128 300 65536 5000000000 99999999999999999999 1.5 1e400 1e-999999999 "" "a"
          "12" "NaN" "DAYS" "PT1S" "\\ud800" "\\u0000" [] {} {"id":"0"} {"id":5}"""
              .split("\\s"));
  private static final List<String> FIELDS =
      List.of(
          "z b c s i j f d boxed number text chars unit duration ints table longs map next shared OBJECTS"
              .split(" "));
  private static final List<String> TYPES =
      List.of(
          "byte char long float java.lang.Long java.lang.String java.lang.Object int[] java.lang.String[] java.util.Set Playground"
              .split(" "));

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<String> ids = new ArrayList<>();
  private Random random;
  private Host host;

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void noRequestCrashesTheHostOrBreaksATypeAndARefusedOneChangesNothing(Jdk jdk) throws Exception {
    try (Host started =
        Host.of(Playground.class).jdk(jdk).flags("-XX:TieredStopAtLevel=1").start()) {
      host = started;
      host.await("ready");
      random = new Random(jdk.feature());
      Admin admin = new Admin(host, Playground.class);
      for (int i = 0; i < 8; i++) {
        ids.add(admin.object("OBJECTS[" + i + "]").substring("/objects/".length()));
      }
      Map<Integer, Integer> statuses = new TreeMap<>();
      String state = state();
      for (int i = 0; i < REQUESTS; i++) {
        HttpResponse<String> reply = randomRequest();
        statuses.merge(reply.statusCode(), 1, Integer::sum);
        assertThat(reply.statusCode())
            .as("request %d: %s", i, reply.body())
            .isIn(200, 400, 404, 409);
        String after = state();
        if (reply.statusCode() != 200) {
          assertThat(after).as("after request %d: %s", i, reply.body()).isEqualTo(state);
        }
        state = after;
      }
      admin.collect();
      assertThat(statuses.get(200)).as("%s", statuses).isGreaterThan(REQUESTS / 20);
      assertThat(statuses.get(400)).as("%s", statuses).isGreaterThan(REQUESTS / 4);
    }
  }

  private HttpResponse<String> randomRequest() throws Exception {
    String target =
        switch (random.nextInt(10)) {
          case 0 -> "/classes/Playground";
          case 1 -> "/objects/" + pick(ids);
          default -> "/objects/" + ids.get(0);
        };
    String args = "\"args\": [" + values(2) + "]}";
    return switch (random.nextInt(8)) {
      case 0 -> send("POST", "/classes/Playground/new", "{" + args);
      case 1, 2, 3 -> send("POST", target + "/invoke", "{\"method\": \"take\", " + args);
      default -> send("PUT", target + "/fields/" + pick(FIELDS), "{\"value\": " + value(2) + "}");
    };
  }

  private String values(int depth) {
    return Stream.generate(() -> value(depth))
        .limit(random.nextInt(4))
        .collect(Collectors.joining(","));
  }

  private String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 10)) {
      case 0, 1 -> "{\"id\": \"" + pick(ids) + "\"}";
      case 7 -> "[" + values(depth - 1) + "]";
      case 8 -> "{\"" + pick(List.of("1", "a")) + "\": " + value(depth - 1) + "}";
      case 9 -> "{\"class\": \"" + pick(TYPES) + "\", \"value\": " + value(depth - 1) + "}";
      default -> pick(SCALARS);
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String state() throws Exception {
    HttpResponse<String> reply =
        send("POST", "/objects/" + ids.get(0) + "/invoke", "{\"method\": \"state\"}");
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return reply.body();
  }

  private HttpResponse<String> send(String method, String route, String body) throws Exception {
    return client.send(
        HttpRequest.newBuilder(URI.create(host.url() + route))
            .header("Authorization", "Bearer " + Host.ADMIN_TOKEN)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
