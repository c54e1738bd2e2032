package io.heapside.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.heapside.harness.Example;
import io.heapside.harness.Host;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** On the Scala library that Kafka brings. */
@Tag("slow")
class ScalaIT {
  @AutoClose
  static Host host =
      Example.KAFKA.java("io.heapside.examples.kafka.ScalaZoo").option("maxPause", "60s").start();

  static String zoo;

  @BeforeAll
  static void findTheClass() {
    host.await("ready");
    zoo = host.read().get("/classes/ScalaZoo").path("classes[0].id");
  }

  @Test
  void eachCollectionShowsWhatItsIteratorGives() throws IOException {
    List<String> expected = host.out().lines();
    assertThat(expected).hasSizeGreaterThan(100);
    for (int i = 0; i < expected.size() - 1; i++) {
      JsonNode summary = open("ALL[" + i + "]");
      JsonNode items = summary.has("entries") ? summary.get("entries") : summary.get("elements");
      String name = summary.get("class").asText();
      assertThat(items).as(name).hasSize(summary.path("length").asInt(-1));
      assertThat(items.valueStream().map(ScalaIT::text).collect(Collectors.joining(" ")))
          .as(name)
          .isEqualTo(expected.get(i));
    }
  }

  @Test
  void anOptionStandsForWhatItHolds() throws IOException {
    assertThat(open("SOME").get("value").asText()).isEqualTo("here");
    assertThat(open("NONE").get("value").isNull()).isTrue();
    host.read()
        .queryParams("class", "java.lang.Class", "where", "SOME.startsWith('h') && NONE == null")
        .get("/heap/instances")
        .then()
        .body("matched", is(1));
  }

  @Test
  void aValueUnderASecretKeyIsMaskedHoweverItIsReached() {
    String settings = "/objects/" + zoo + "?path=SETTINGS&depth=10";
    assertThat(host.admin().get(settings).asString()).contains("hunter2");
    assertThat(host.read().get(settings).asString()).contains("visible").doesNotContain("hunter2");
    assertThat(host.read().get(settings + "&raw=true").asString()).doesNotContain("hunter2");
    for (String type :
        List.of(
            "scala.collection.Map",
            "scala.collection.mutable.HashMap$Node",
            "scala.collection.mutable.LinkedHashMap$LinkedEntry",
            "scala.collection.immutable.MapNode",
            "scala.Tuple2")) {
      String listing =
          host.read()
              .queryParams("class", type, "limit", 10_000, "depth", 2)
              .get("/heap/instances")
              .then()
              .statusCode(200)
              .extract()
              .asString();
      assertThat(listing.contains("hunter2")).as(type).isFalse();
    }
  }

  private static JsonNode open(String path) throws IOException {
    return new ObjectMapper()
        .readTree(
            host.read()
                .queryParams("path", path, "limit", 100_000)
                .get("/objects/" + zoo)
                .asString());
  }

  private static String text(JsonNode item) {
    return item.isObject()
        ? "(%s,%s)".formatted(item.get("key").asText(), item.get("value").asText())
        : item.asText();
  }
}
