package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.is;

import io.heapside.harness.Host;
import io.heapside.heap.apps.FullHeapApp;
import io.heapside.heap.apps.ShopApp;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import java.util.List;
import org.junit.jupiter.api.Tag;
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

  @Test
  @Tag("slow")
  void listingACacheThatTurnsOverDoesNotReviveItsGarbage() {
    try (Host host = shop("-Xmx192m", "-XX:+ExitOnOutOfMemoryError")) {
      host.send("roll").await("roll: ");
      for (int round = 0; round < 10; round++) {
        host.read()
            .get("/heap/instances?class=ShopApp$Upload&depth=0&limit=1&maxPause=60s")
            .then()
            .statusCode(anyOf(is(200), is(503)));
      }
      host.send("collections").await("collections: ");
    }
  }

  @Test
  @Tag("slow")
  void objectsThatChangePlacesDuringCollectionsAreNeverListedTwice() {
    try (Host host = shop("-Xmx256m", "-Xmn32m")) {
      host.send("shuffle").await("shuffle: ");
      for (int round = 0; round < 4; round++) {
        JsonPath reply =
            host.read()
                .get(
                    "/heap/instances?class=ShopApp$Card&where=number<40000&groupBy=number&limit=1&maxPause=60s")
                .jsonPath();
        assertThat(reply.getInt("count")).isEqualTo(150_000);
        assertThat(reply.getInt("groups[0].count")).isOne();
      }
    }
  }

  @Test
  @Tag("slow")
  void manyDeepStacksAreRefusedBeforeAnyPause() {
    try (Host host = shop("-Xss256k")) {
      host.send("crowd").await("crowd: ");
      host.read().get("/heap/dominators?maxPause=200ms").then().statusCode(422);
      host.read()
          .get("/native/references?maxPause=200ms")
          .then()
          .statusCode(422)
          .body("detail", containsString("it would stop"));
      host.read().get("/heap/scans").then().body("total", equalTo(0));
      host.read().get("/heap/histogram?maxPause=60s").then().statusCode(200);
    }
  }

  private static Host shop(String... flags) {
    return Host.of(ShopApp.class).flags("-XX:+UseG1GC").flags(flags).start();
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
