package io.heapside.retention;

import static io.heapside.retention.Kept.APP;
import static io.heapside.retention.Kept.having;
import static io.heapside.retention.Kept.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.heapside.harness.Census;
import io.heapside.harness.Jdk;
import io.heapside.retention.apps.Keeper;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsIT {
  @AutoClose static Kept kept = Kept.start(host -> host);

  private static final Map<String, String> PATHS =
      Map.ofEntries(
          Map.entry("map", "static Keeper.BY_NAME [\"eu\\nwest\"] [\"inner\"]"),
          Map.entry("sorted", "static Keeper.SORTED [42]"),
          Map.entry("list", "static Keeper.LIST [2]"),
          Map.entry("linked", "static Keeper.LINKED [4]"),
          Map.entry("set", "static Keeper.SET an element"),
          Map.entry("identity", "static Keeper.IDENTITY [\"same\"]"),
          Map.entry("enum", "static Keeper.BY_UNIT [HOURS]"),
          Map.entry("soft", "static Keeper.SOFT Reference.referent (soft)"),
          Map.entry("both", "static Keeper.deep Keeper$Box.content [1] Keeper$Box.content"),
          Map.entry("chain", "static Keeper.CHAIN Keeper$Chain.next Keeper$Chain.end"),
          Map.entry(
              "stack",
              "a local variable in " + APP + ".work on thread \"worker\" Keeper$Box.content"));

  private static void checkPaths(Kept app, String engine) {
    Map<String, String> marks = app.marks();
    Map<String, String> found = new TreeMap<>();
    for (String name : PATHS.keySet()) {
      JsonNode path = app.get("/objects/" + marks.get(name) + "/path?maxAge=1m&engine=" + engine);
      found.put(name, String.join(" ", texts(path.get("steps"), "via")));
      assertThat(path.at("/scan/engine").asText()).isEqualTo(engine);
      assertThat(path.get("soft").asBoolean()).isEqualTo(name.equals("soft"));
      assertThat(texts(path.get("steps"), "id")).doesNotContain("").endsWith(marks.get(name));
    }
    assertThat(found).isEqualTo(PATHS);
  }

  /** Objects of the application's classes; the JDK's come and go between two scans. */
  private static void checkGraphAgainstHistogram(Kept app, String engine) {
    String path = "/heap/histogram?limit=1000&match=Keeper&engine=" + engine;
    assertThat(Census.of(app.host().read().get(path + "&retained=true").jsonPath(), APP))
        .hasSizeGreaterThan(8)
        .isEqualTo(Census.of(app.host().read().get(path).jsonPath(), APP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void pathsNameFieldsIndexesKeysAndFrames(String engine) {
    checkPaths(kept, engine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void theGraphHasTheObjectsThatTheHistogramCounts(String engine) {
    checkGraphAgainstHistogram(kept, engine);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void everyJdkAndCollectorGivesTheSamePaths(Jdk jdk) {
    String layout = jdk.feature() >= 25 ? "+UseCompactObjectHeaders" : "-UseCompressedOops";
    for (String flag : new String[] {"+UseG1GC", "+UseParallelGC", "+UseShenandoahGC", layout}) {
      try (Kept other = Kept.start(host -> host.jdk(jdk).flags("-XX:" + flag))) {
        for (String engine : new String[] {"snapshot", "jvmti"}) {
          checkPaths(other, engine);
          checkGraphAgainstHistogram(other, engine);
        }
      }
    }
  }

  @Test
  void asTextAPathIsOneLineForEachObjectAndReference() {
    String id = kept.marks().get("chain");
    String text = kept.host().read().get("/objects/" + id + "/path?format=text").asString();
    assertThat(text.replace(APP, "Keeper").replaceAll("\\([0-9a-f]{28}\\)", "(id)"))
        .isEqualTo(
            """
            ┬─── GC root: static field Keeper.CHAIN
            │
            ├─ Keeper$Chain  (id)
            │    ↓ Keeper$Chain.next, 5,000 times
            ├─ Keeper$Chain  (id)
            │    ↓ Keeper$Chain.end
            ╰→ Keeper$Mark  (id)
            """);
  }

  @Test
  void referrersAreCountedPagedAndFolded() {
    String referrers = "/objects/" + kept.marks().get("shared") + "/referrers?limit=10000";
    JsonNode first = kept.get(referrers);
    JsonNode rest = kept.get(referrers + "&offset=10000&maxAge=1m");
    assertThat(first.get("count").asInt()).isEqualTo(10_002);
    assertThat(rest.get("referrers")).hasSize(2);
    JsonNode all = ((ArrayNode) first.get("referrers")).addAll((ArrayNode) rest.get("referrers"));
    assertThat(having(all, "via", "[3]").get("id").asText()).isEqualTo(kept.idOfStatic("LIST"));
    assertThat(having(all, "edge", "static").get("describes").asText()).isEqualTo(APP);
  }

  @Test
  void pathsToAllInstancesAreMergedByHolder() {
    JsonNode merged = kept.get("/heap/paths?class=Keeper.Payload");
    assertThat(merged.get("summary").asText()).isEqualTo("100% are held by static Keeper.cache.");
    assertThat(texts(merged.get("paths"), "count")).containsExactly("10000");
    String key = merged.at("/paths/0/example/steps/1/keyId").asText();
    assertThat(kept.get("/objects/" + key).get("class").asText()).isEqualTo(APP + "$Key");
  }

  @Test
  void nothingUnderASecretNameGetsAnIdForAReadToken() {
    for (String name : new String[] {Keeper.SECRET, "underKey"}) {
      String path = "/objects/" + kept.marks().get(name) + "/path?maxAge=1m";
      JsonNode box = kept.get(path).at("/steps/1");
      assertThat(box.get("masked").asBoolean()).isTrue();
      assertThat(box.has("id")).isFalse();
      assertThat(Kept.json(kept.host().admin(), path).at("/steps/1/id").isTextual()).isTrue();
      JsonNode referrer = kept.get(path.replace("/path", "/referrers")).at("/referrers/0");
      assertThat(referrer.get("masked").asBoolean()).isTrue();
    }
    JsonNode children = kept.get("/heap/dominators?node=" + kept.idOfStatic("LOGIN")).get("nodes");
    String box = having(children, "masked", "true").get("node").asText();
    assertThat(texts(kept.get("/heap/dominators?node=" + box).get("nodes"), "id")).containsOnly("");
  }

  @Test
  void referrersDoNotTellThatAKnownTextIsAPassword() {
    String user =
        kept.get("/objects/" + kept.idOfStatic("LOGIN") + "?path=user").get("id").asText();
    String path = "/objects/" + user + "/referrers?maxAge=1m";
    assertThat(texts(kept.get(path).get("referrers"), "field"))
        .contains("user")
        .doesNotContain("password");
    assertThat(texts(Kept.json(kept.host().admin(), path).get("referrers"), "field"))
        .contains("user", "password");
  }

  @Test
  void whatHasLeftItsPlaceIsGoneAndGarbageHasNoPath() {
    String path = "/objects/" + kept.marks().get("passing") + "/path";
    assertThat(kept.get(path).at("/steps/0/id").isTextual()).isTrue();
    kept.host().admin().put(path.replace("/path", "/pin")).then().statusCode(200);
    kept.tell("dropPassing");
    JsonNode earlier = kept.get(path + "?maxAge=1m");
    assertThat(earlier.get("changed").asBoolean()).isTrue();
    assertThat(earlier.at("/steps/0/gone").asBoolean()).isTrue();
    kept.host().read().get(path).then().statusCode(410);
  }
}
