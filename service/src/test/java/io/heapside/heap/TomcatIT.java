package io.heapside.heap;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Census;
import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.harness.Tomcat;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The main job, on an unmodified Tomcat. */
class TomcatIT {
  private static final String SESSIONS =
      "<% if (request.getParameter(\"end\") != null) session.invalidate();"
          + " else session.setAttribute(\"user\", request.getParameter(\"user\")); %>";

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void liveSessionsAndTheHistogramAreExact(Jdk jdk, @TempDir Path base) throws IOException {
    try (Tomcat tomcat = Tomcat.start(jdk, base, Map.of("ROOT/index.jsp", SESSIONS))) {
      Host host = tomcat.host();
      List<String> open = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        String id = given().get(tomcat.url() + "/?user=u" + i).sessionId();
        if (i % 3 == 0) {
          given().sessionId(id).get(tomcat.url() + "/?end").then().statusCode(200);
        } else {
          open.add(id);
        }
      }

      String collections = tomcat.collections();
      for (String engine : List.of("", "&engine=jvmti")) {
        JsonPath reply = get(host, "/heap/instances?class=StandardSession" + engine);
        assertThat(reply.getString("scan.engine"))
            .isEqualTo(engine.isEmpty() ? "snapshot" : "jvmti");
        assertThat(reply.getInt("count")).isEqualTo(20);
        assertThat(reply.getList("instances.fields.id")).containsExactlyInAnyOrderElementsOf(open);
      }
      assertThat(tomcat.collections()).isEqualTo(collections);

      // A class differs for good only if it differs in every round: the rest is idle churn.
      Map<String, String> differences = differences(host);
      for (int round = 0; round < 2 && !differences.isEmpty(); round++) {
        differences.keySet().retainAll(differences(host).keySet());
      }
      assertThat(differences).isEmpty();
    }
  }

  private static Map<String, String> differences(Host host) {
    String path = "/heap/histogram?limit=10000&match=org.apache.&engine=";
    Map<String, Census.Total> snapshot = Census.of(get(host, path + "snapshot"), "org.apache.");
    Map<String, Census.Total> jvmti = Census.of(get(host, path + "jvmti"), "org.apache.");
    Map<String, Census.Total> jcmd = Census.byJcmd(host, "org.apache.");
    assertThat(jcmd).hasSizeGreaterThan(300);
    Map<String, String> differences = new TreeMap<>();
    for (Map<String, Census.Total> census : List.of(snapshot, jvmti, jcmd)) {
      for (String name : census.keySet()) {
        Census.Total total = census.get(name);
        if (!total.equals(snapshot.get(name))
            || !total.equals(jvmti.get(name))
            || !total.equals(jcmd.get(name))) {
          differences.put(
              name,
              "snapshot %s, jvmti %s, jcmd %s%n"
                  .formatted(snapshot.get(name), jvmti.get(name), jcmd.get(name)));
        }
      }
    }
    return differences;
  }

  private static JsonPath get(Host host, String path) {
    return host.read().get(path).then().log().ifError().statusCode(200).extract().jsonPath();
  }
}
