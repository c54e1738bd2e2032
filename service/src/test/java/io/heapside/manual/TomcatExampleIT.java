package io.heapside.manual;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Arrival;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.Jdk;
import io.heapside.harness.Tomcat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class TomcatExampleIT {
  private static final Map<String, String> PAGES =
      Map.of(
          "ROOT/login.jsp",
          "<% session.setAttribute(\"user\", request.getParameter(\"user\")); %>",
          "ROOT/logout.jsp",
          "<% session.invalidate(); %>",
          "ROOT/upload.jsp",
          "<% session.setAttribute(\"upload\", new byte[2000000]); %>",
          "ROOT/user.jsp",
          "<%= session.getAttribute(\"user\") %>",
          "ROOT/sessions.jsp",
          """
          <%@ page session="false" %><%= java.lang.management.ManagementFactory.getPlatformMBeanServer()
              .invoke(new javax.management.ObjectName("Catalina:type=Manager,host=localhost,context=/"),
                  "listSessionIds", null, null) %>\
          """);

  @ParameterizedTest
  @EnumSource
  void theOpenSessionsAreThoseThatTomcatsManagerLists(Arrival arrival, @TempDir Path base)
      throws IOException {
    HostBuilder builder = Tomcat.builder(Jdk.current(), base, PAGES);
    try (Host host = arrival.launch(builder)) {
      String url = Tomcat.serving(host).url();
      Map<String, String> sessions = new HashMap<>();
      for (String user : List.of("ada", "bo", "cy", "dee")) {
        sessions.put(user, given().get(url + "/login.jsp?user=" + user).sessionId());
      }
      given().sessionId(sessions.get("bo")).get(url + "/upload.jsp").then().statusCode(200);
      given().sessionId(sessions.remove("dee")).get(url + "/logout.jsp").then().statusCode(200);

      arrival.enter(host, builder);
      List<List<String>> printed = Transcript.of("examples.md").section("Tomcat").run(host);
      arrival.leave(host);

      Map<String, String> listed =
          printed.get(0).stream()
              .filter(line -> line.contains("StandardSession"))
              .map(line -> line.split(" +", -1))
              .collect(Collectors.toMap(row -> row[4], row -> row[3]));
      assertThat(listed).isEqualTo(sessions);
      assertThat(given().get(url + "/sessions.jsp").asString().strip().split(" ", -1))
          .containsExactlyInAnyOrderElementsOf(listed.values());
      assertThat(printed.get(1)).contains("{\"key\":\"upload\",\"value\":2000000}");
      assertThat(given().sessionId(sessions.get("cy")).get(url + "/user.jsp").asString())
          .isEqualTo("cy");
    }
  }
}
