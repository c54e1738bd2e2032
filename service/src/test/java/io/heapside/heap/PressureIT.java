package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.harness.Host;
import io.heapside.heap.apps.FullHeapApp;
import io.restassured.RestAssured;
import java.util.List;
import org.junit.jupiter.api.Test;

class PressureIT {
  private static final String ORDERS = "/heap/instances?class=FullHeapApp$Order";

  @Test
  void aNearlyFullHeapIsServedOrRefusedButNeverOverfilled() {
    try (Host host =
        Host.of(FullHeapApp.class)
            .flags("-XX:+UseG1GC", "-Xms128m", "-Xmx128m", "-XX:+ExitOnOutOfMemoryError")
            .start()) {
      host.send("80").await("done 80");
      for (int round = 0; round < 2; round++) {
        // Not through the contract, which takes long over megabytes.
        RestAssured.given()
            .header("Authorization", "Bearer " + Host.ADMIN_TOKEN)
            .get(host.url() + ORDERS + "&limit=10000&depth=10&maxPause=60s")
            .then()
            .statusCode(200);
      }

      host.send("97").await("done 97");
      host.anonymous().get("/health/live").then().statusCode(200);
      host.read()
          .get("/heap/histogram?maxPause=60s")
          .then()
          .statusCode(200)
          .body("classes[0].class", equalTo("long[]"));
      host.read()
          .get("/heap/instances?class=Object&limit=10000&maxPause=60s")
          .then()
          .statusCode(503)
          .body("detail", containsString("too full"));
      host.send("gc").await("done gc");
    }
  }

  /** Every tag is a weak root that each later collection would have to process. */
  @Test
  void neitherEngineLeavesTagsBehind() {
    try (Host host =
        Host.of(FullHeapApp.class)
            .flags("-XX:+UseG1GC", "-Xmx128m")
            .option("maxPause", "60s")
            .start()) {
      host.send("10").await("done 10");
      for (String engine : List.of("snapshot", "jvmti")) {
        host.read().get(ORDERS + "&depth=0&engine=" + engine).then().statusCode(200);
        host.read().get("/heap/histogram?engine=" + engine).then().statusCode(200);
      }
      host.jcmd("VM.log", "what=gc+phases=debug");
      host.send("gc").await("done gc");
      assertThat(host.out().toString())
          .containsPattern("JVMTI Tag Weak OopStorage.*\n.*Dead.*\n.*Total.*Sum: 0,");
    }
  }
}
