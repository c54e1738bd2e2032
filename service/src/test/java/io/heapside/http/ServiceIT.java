package io.heapside.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.harness.Contract;
import io.heapside.harness.Host;
import io.heapside.harness.IdleApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ServiceIT {
  @AutoClose
  static Host host =
      Host.of(IdleApp.class)
          .brief()
          .withoutOption("tokenFile")
          .environment("HEAPSIDE_TOKEN", Host.READ_TOKEN)
          .start();

  @Test
  void livenessNeedsNoToken() {
    host.anonymous()
        .get("/health/live")
        .then()
        .statusCode(200)
        .body("status", equalTo("UP"))
        .header("Cache-Control", "no-store")
        .header("X-Content-Type-Options", "nosniff");
  }

  @Test
  void theSpecificationIsServed() {
    assertThat(Contract.SPECIFICATION)
        .hasBinaryContent(host.anonymous().get("/openapi.yaml").asByteArray());
  }

  @Test
  void anUnknownPathSuggestsTheNearest() {
    host.read()
        .get("/health/lvie")
        .then()
        .statusCode(404)
        .body("detail", containsString("'/health/live'"));
  }

  @Test
  void aWrongMethodListsTheRightOnes() {
    host.read()
        .delete("/health/live")
        .then()
        .statusCode(405)
        .header("Allow", containsString("GET"));
  }

  @Test
  void anUnknownParameterIsNamed() {
    host.read()
        .get("/health/live?verbose=1")
        .then()
        .statusCode(400)
        .body("parameter", equalTo("verbose"));
  }

  @Test
  void theHeapNeedsTheReadTokenOrBetter() {
    host.anonymous()
        .get("/heap/scans")
        .then()
        .statusCode(401)
        .header("WWW-Authenticate", containsString("Bearer"));
    host.withToken("wrong").get("/heap/scans").then().statusCode(401);
    host.metrics().get("/heap/scans").then().statusCode(403);
    host.read().get("/heap/scans").then().statusCode(200);
    host.admin().get("/heap/scans").then().statusCode(200);
  }

  @Test
  void headIsGuardedLikeGet() throws IOException {
    try (Wire wire = new Wire(host.url())) {
      assertThat(wire.request("HEAD /heap/scans").status()).isEqualTo(401);
    }
  }

  @Test
  void aTokenInTheUrlOpensNothingAndNoTokenIsLogged() {
    String reply =
        host.anonymous()
            .get("/heap/scans?access_token=" + Host.READ_TOKEN)
            .then()
            .statusCode(401)
            .extract()
            .asString();

    assertThat(host.err().toString()).contains("$HEAPSIDE_TOKEN");
    assertThat(reply + host.err() + host.out())
        .doesNotContain(Host.READ_TOKEN, Host.ADMIN_TOKEN, Host.METRICS_TOKEN);
  }

  @Test
  void whatJettyRefusesIsAProblemToo() throws IOException {
    String large = "x".repeat(17 * 1024);
    assertRefused(414, "GET /" + large + " HTTP/1.1\r\nHost: a\r\n\r\n");
    assertRefused(431, "GET / HTTP/1.1\r\nHost: a\r\nCookie: " + large + "\r\n\r\n");
    assertRefused(400, "GET /classes/%zz HTTP/1.1\r\nHost: a\r\n\r\n");
    assertRefused(400, "GET /heap/instances?class=a b HTTP/1.1\r\nHost: a\r\n\r\n");
    assertRefused(400, "GET /health/live?%ff HTTP/1.1\r\nHost: a\r\n\r\n");
    assertRefused(405, "BREW /health/live HTTP/1.1\r\nHost: a\r\n\r\n");
  }

  private static void assertRefused(int status, String request) throws IOException {
    try (Wire wire = new Wire(host.url())) {
      assertThat(wire.send(request).head())
          .contains(" " + status + " ", "application/problem+json");
      assertThat(JsonPath.from(wire.rest()).getInt("status")).isEqualTo(status);
    }
  }
}
