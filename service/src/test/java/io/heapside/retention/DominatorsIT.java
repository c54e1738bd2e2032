package io.heapside.retention;

import static io.heapside.retention.Kept.APP;
import static io.heapside.retention.Kept.having;
import static io.heapside.retention.Kept.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Census;
import io.heapside.retention.apps.Keeper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DominatorsIT {
  @AutoClose static Kept kept = Kept.start(host -> host);

  @Test
  void aMapRetainsWhatACollectionFreesWhenItIsDropped() {
    checkAgainstCollection(kept);
  }

  @Tag("slow")
  @Test
  void soItDoesWithoutCompressedPointers() {
    try (Kept wide = Kept.start(host -> host.flags("-XX:-UseCompressedOops"))) {
      checkAgainstCollection(wide);
    }
  }

  /** What waits for a cleaner, or for a connection to close, outlives one collection. */
  private static Map<String, Census.Total> settledCensus(Kept app) {
    String nodes = "java.util.HashMap$Node";
    Map<String, Census.Total> census = Census.byJcmd(app.host(), "");
    Census.Total earlier = null;
    for (int i = 0; i < 5 && !census.get(nodes).equals(earlier); i++) {
      earlier = census.get(nodes);
      census = Census.byJcmd(app.host(), "");
    }
    return census;
  }

  /** The JVM's own histogram, before and after, over every class that the map consists of. */
  private static void checkAgainstCollection(Kept app) {
    String retained = "/objects/" + app.idOfStatic("cache") + "/retained?engine=";
    List<JsonNode> replies = List.of(app.get(retained + "snapshot"), app.get(retained + "jvmti"));
    Map<String, Census.Total> before = settledCensus(app);
    app.tell("dropCache");
    Map<String, Census.Total> after = Census.byJcmd(app.host(), "");
    app.tell("fillCache");
    long bytes = 0;
    long objects = 0;
    for (String name : before.keySet()) {
      if (name.startsWith(APP) || name.matches("java.util.HashMap(\\$Node(\\[])?)?")) {
        Census.Total left = after.getOrDefault(name, new Census.Total(0, 0));
        bytes += before.get(name).bytes() - left.bytes();
        objects += before.get(name).count() - left.count();
      }
    }
    // A map or two of the JDK's own may die between the two collections.
    for (JsonNode reply : replies) {
      assertThat(reply.get("objects").asLong()).isEqualTo(40_002).isBetween(objects - 40, objects);
      assertThat(reply.get("bytes").asLong()).isBetween(bytes - 2000, bytes);
    }
    assertThat(replies.get(0).get("classes")).isEqualTo(replies.get(1).get("classes"));
  }

  @Test
  void browsingTheTreeReusesOneScan() {
    JsonNode top = kept.get("/heap/dominators");
    long scans = kept.get("/heap/scans").get("total").asLong();
    JsonNode keeper = having(top.get("nodes"), "describes", APP);
    String below = "/heap/dominators?limit=10000&node=" + keeper.get("node").asText();
    JsonNode children = kept.get(below).get("nodes");
    assertThat(children.valueStream().mapToLong(child -> child.get("retainedBytes").asLong()).sum())
        .isEqualTo(keeper.get("retainedBytes").asLong() - keeper.get("size").asLong());
    JsonNode cache = having(children, "via", "static Keeper.cache");
    assertThat(kept.get("/objects/" + cache.get("id").asText()).get("length").asInt())
        .isEqualTo(10_000);
    assertThat(
            kept.get("/objects/" + cache.get("id").asText() + "/retained?maxAge=1m").get("bytes"))
        .isEqualTo(cache.get("retainedBytes"));
    JsonNode parcels =
        having(kept.get(below + "&groupBy=class").get("groups"), "class", APP + "$Parcel");
    assertThat(parcels.get("retainedBytes").asLong()).isEqualTo(2000 * (16 + 816));
    assertThat(kept.get("/heap/scans").get("total").asLong()).isEqualTo(scans);

    kept.get("/heap/dominators?limit=0");
    kept.host().read().get(below).then().statusCode(410);
  }

  @Test
  void instancesAndClassesCanBeOrderedByRetainedSize() {
    kept.get("/heap/dominators?limit=0");
    String payloads =
        "/heap/instances?class=Keeper.Payload&retained=true&orderBy=retained&maxAge=1m";
    JsonNode largest = kept.get(payloads + "&order=desc&limit=2");
    assertThat(texts(largest.get("instances"), "retainedBytes")).containsExactly("200", "200");
    assertThat(largest.get("matched").asInt()).isEqualTo(10_000);
    JsonNode later = kept.get("/heap/instances?cursor=" + largest.get("nextCursor").asText());
    assertThat(texts(later.get("instances"), "retainedBytes")).containsExactly("200", "200");
    JsonNode smallest = kept.get(payloads + "&limit=1&where=size(parts) >= 3&fields=shared");
    assertThat(texts(smallest.get("instances"), "retainedBytes")).containsExactly("56");

    JsonNode classes =
        kept.get("/heap/histogram?match=Keeper&retained=true&orderBy=retained&maxAge=1m")
            .get("classes");
    assertThat(classes.at("/0/class").asText()).isEqualTo(APP + "$Parcel");
    assertThat(having(classes, "class", APP + "$Chain").get("retainedBytes").asLong())
        .as("no link is counted twice")
        .isBetween(5001L * 24, 5001L * 24 + 100);
    kept.host().read().get("/heap/histogram?orderBy=retained").then().statusCode(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void instancesKeepTheirOwnSizesWhenTheirListIsReversed(String engine) {
    kept.tell("pack");
    kept.get("/heap/dominators?limit=0&engine=" + engine);
    String crates = "/heap/instances?class=Keeper.Crate&retained=true&orderBy=retained&engine=";
    // A fresh request, and two that may reuse its analysis.
    for (String maxAge : List.of("", "&maxAge=1m", "&maxAge=1m")) {
      JsonNode reply = kept.get(crates + engine + maxAge);
      assertThat(reply.get("instances").findValuesAsText("name")).containsExactly("tiny", "huge");
      assertThat(texts(reply.get("instances"), "retainedBytes")).containsExactly("48", "100040");
      assertThat(reply.get("complete").asBoolean()).isTrue();
      assertThat(reply.has("identity")).isFalse();
      kept.tell("reverse");
    }
  }

  @Test
  void anIdThatWasFoundByPositionSaysSoAndIsExactWithoutMaxAge() {
    String list = kept.idOfStatic("CRATES");
    kept.tell("pack");
    String below = "/heap/dominators?maxAge=1m&node=";
    String array = kept.get("/heap/dominators?node=" + list).at("/nodes/0/node").asText();
    kept.tell("reverse");
    JsonNode largest = kept.get(below + array).at("/nodes/0");
    assertThat(largest.path("identity").asText()).isEqualTo("byPosition");
    String tiny = "/objects/" + largest.get("id").asText();
    assertThat(kept.get(tiny).at("/fields/name").asText()).isEqualTo("tiny");
    for (String question : List.of("/retained", "/path", "/referrers")) {
      assertThat(kept.get(tiny + question + "?maxAge=1m").path("identity").asText())
          .isEqualTo("byPosition");
    }
    assertThat(kept.host().read().get(tiny + "/path?maxAge=1m&format=text").asString())
        .contains("By position");
    JsonNode exact = kept.get(tiny + "/retained");
    assertThat(exact.get("bytes").asInt()).isEqualTo(48);
    assertThat(exact.has("identity")).isFalse();
  }

  @Test
  void aListingOfTooManyInstancesSaysThatItGoesByPosition() {
    kept.tell("pour");
    String grains = "/heap/instances?class=Keeper.Grain&retained=true&limit=1";
    JsonNode first = kept.get(grains);
    JsonNode later = kept.get("/heap/instances?cursor=" + first.get("nextCursor").asText());
    String csv = kept.host().read().get(grains + "&maxAge=1m&format=csv").asString();
    kept.tell("sweep");
    assertThat(first.path("identity").asText()).isEqualTo("byPosition");
    assertThat(later.path("identity").asText()).isEqualTo("byPosition");
    assertThat(csv).contains("By position");
  }

  @Test
  void suspectsNameACollectionAndAClosedLoader() {
    JsonNode suspects = kept.get("/heap/suspects").get("suspects");
    JsonNode cache = having(suspects, "holder", "static Keeper.cache");
    assertThat(cache.get("summary").asText())
        .matches("One HashMap, held by static Keeper.cache, keeps .* 10,000 × Keeper.Payload.");
    assertThat(having(suspects, "kind", "classLoader").get("holder").asText())
        .isEqualTo("static Keeper.plugin");
    assertThat(having(suspects, "kind", "manyHolders").get("count").asInt()).isEqualTo(2000);
  }

  @Test
  void growthNamesTheClassAndItsHolder() {
    kept.host().read().get("/heap/growth?since=nothing").then().statusCode(404);
    String id =
        kept.host().read().post("/heap/baselines").then().statusCode(200).extract().path("id");
    kept.tell("order");
    JsonNode classes = kept.get("/heap/growth?since=" + id).get("classes");
    assertThat(classes.at("/0/class").asText()).isEqualTo("long[]");
    assertThat(classes.at("/0/holders/0/holder").asText()).isEqualTo("static Keeper.ORDERS");
    assertThat(classes.at("/0/holders/0/bytesDelta").asLong()).isEqualTo(500 * 16 + 8 * 499 * 250);
    assertThat(having(classes, "class", APP + "$Order").get("countDelta").asInt()).isEqualTo(500);
    assertThat(texts(classes, "class")).doesNotContain(APP + "$Payload");
    assertThat(texts(kept.get("/heap/baselines").get("baselines"), "id")).containsExactly(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void wasteNamesTheFieldAndTheBytesToGain(String engine) {
    JsonNode waste = kept.get("/heap/waste?engine=" + engine);
    assertThat(source(waste, "duplicateStrings", "country")).isBetween(999L * 56, 1000L * 56);
    assertThat(source(waste, "emptyCollections", "tags")).isEqualTo(1000 * 24);
    assertThat(source(waste, "sparseCollections", "notes")).isEqualTo(1000 * 98 * 4);
    assertThat(source(waste, "oversizedArrays", "buffer")).isEqualTo(3 * 65_536);
    assertThat(waste.at("/commonStrings/0/copies").asInt()).isEqualTo(1000);
  }

  @Test
  void wasteMasksAValueThatFollowsASecretOption() {
    String path = "/heap/waste?maxAge=5m";
    assertThat(kept.host().admin().get(path).asString())
        .contains(Keeper.SECRET + '"', Keeper.SECRET + 2);
    assertThat(kept.host().read().get(path).asString()).doesNotContain(Keeper.SECRET);
  }

  private static long source(JsonNode waste, String kind, String field) {
    JsonNode sources = waste.get(kind).get("sources");
    return having(sources, "field", "Keeper$Wasteful." + field).get("bytes").asLong();
  }

  @Tag("slow")
  @Test
  void aChainOfTwentyMillionLinksIsOneStepAndOneSuspect() {
    try (Kept app = Kept.start(host -> host.flags("-Xmx1g"))) {
      app.tell("lengthen");
      JsonNode path = app.get("/objects/" + app.marks().get("chain") + "/path");
      assertThat(path.at("/steps/1/repeats").asInt()).isEqualTo(19_999_999);
      JsonNode suspect = app.get("/heap/suspects?maxAge=5m").at("/suspects/0");
      assertThat(suspect.get("holder").asText()).isEqualTo("static Keeper.CHAIN");
      assertThat(suspect.at("/piles/0/count").asInt()).isEqualTo(20_000_000);
    }
  }
}
