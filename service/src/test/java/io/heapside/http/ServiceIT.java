package io.heapside.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.harness.Contract;
import io.heapside.harness.Host;
import io.heapside.harness.IdleApp;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ServiceIT {
  @AutoClose static Host host = Host.of(IdleApp.class).start();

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
}
