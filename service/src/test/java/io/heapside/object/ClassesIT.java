package io.heapside.object;

import static io.heapside.object.Viewer.body;
import static io.heapside.object.Viewer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.object.apps.Shop;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassesIT {
  private static final String SHOP = Shop.class.getName();

  @AutoClose static Host host = Host.of(Shop.class).start();

  static Viewer viewer;
  static String lambda;

  @BeforeAll
  static void connect() {
    lambda = host.await("ready").substring("ready ".length());
    viewer = new Viewer(host, Host.READ_TOKEN, Shop.class);
  }

  private static List<String> find(String name) {
    JsonNode reply = body(200, host.read().queryParam("depth", 0).get("/classes/{name}", name));
    return reply.get("classes").valueStream().map(type -> type.get("class").asText()).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "HashMap, java.util.HashMap",
    "hashmap, java.util.HashMap",
    "java/util/HashMap, java.util.HashMap",
    "Ljava/util/HashMap;, java.util.HashMap",
    "class java.util.HashMap, java.util.HashMap",
    "HashSet<String>, java.util.HashSet",
    "java.util.Map.Entry, java.util.Map$Entry",
    "Map$Entry, java.util.Map$Entry",
    "byte[], byte[]",
    "[B, byte[]",
    "[B (java.base@17), byte[]",
    "[Ljava.lang.String;, java.lang.String[]",
    "String[], java.lang.String[]"
  })
  void aClassIsFoundHoweverItIsSpelt(String written, String name) {
    assertThat(find(written)).containsExactly(name);
  }

  @Test
  void aLambdaIsFoundByTheNameThatRepliesGiveIt() {
    assertThat(find(lambda)).containsExactly(lambda);
  }

  @Test
  void anUnknownNameSuggestsNearOnesAndAnAmbiguousOneListsCandidates() {
    assertThat(body(404, viewer.get("/classes/java.util.HashMpa")).at("/suggestions/0").asText())
        .isEqualTo("java.util.HashMap");
    assertThat(body(409, viewer.get("/classes/Entry")).get("detail").asText())
        .contains(SHOP + "$Entry");
  }

  @Test
  void theApplicationsClassWinsOverAnInternalOneOfTheJdk() {
    assertThat(viewer.ok("/classes/Node").at("/classes/0/class").asText())
        .isEqualTo(SHOP + "$Node");
    assertThat(viewer.ok("/classes/HashMap.Node").get("count").asInt()).isOne();
  }

  @Test
  void aNameInTwoLoadersGivesBothAndEitherCanBeChosen() {
    List<String> labels = viewer.ok("/classes/Shop.Plugin").findValuesAsText("loader");

    assertThat(labels)
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(l -> l.matches("my_plugins@\\d+"));
    for (String label : labels) {
      assertThat(viewer.ok("/classes/Shop.Plugin", "loader", label).findValuesAsText("loader"))
          .containsExactly(label);
    }
    assertThat(body(404, viewer.get("/classes/Shop.Plugin", "loader", "app")).get("loaders"))
        .map(JsonNode::asText)
        .isEqualTo(labels);
  }

  @Test
  void membersAreListedWithoutLoadingTheirTypesOrCallingTheLoader() {
    JsonNode plugin = viewer.ok("/classes/Shop.Plugin").at("/classes/0");

    assertThat(plugin.get("interfaces")).isEqualTo(json("['java.lang.Runnable']"));
    assertThat(plugin.get("statics")).isEqualTo(json("{home: 'here'}"));
    assertThat(plugin.get("fields"))
        .contains(json("{name: 'neverLoaded', modifiers: '', type: '" + SHOP + "$Dormant'}"));
    JsonNode convert = plugin.at("/methods/2");
    assertThat(List.of(convert.get("name"), convert.get("parameters"), convert.get("returns")))
        .containsExactlyElementsOf(json("['convert', ['int', '" + SHOP + "$Dormant'], 'long[]']"));
    assertThat(viewer.ok("/classes/PluginLoader").at("/classes/0/statics/calls"))
        .isEqualTo(json("0"));
  }

  @Test
  void namingAClassNeitherLoadsNorInitializesIt() {
    JsonNode dormant = viewer.ok("/classes/Dormant").at("/classes/0");

    assertThat(dormant.get("initialized")).isEqualTo(json("false"));
    assertThat(dormant.get("statics")).isEmpty();
    viewer.get("/classes/" + SHOP + ".Disposable").then().statusCode(404);
    assertThat(host.out().toString()).doesNotContain("Dormant was initialized");
  }

  @Test
  void matchTakesTextOrAPatternAndTheListCanBePaged() {
    assertThat(viewer.ok("/classes", "match", "shop.c").findValuesAsText("class"))
        .containsExactly(SHOP + "$Cart");
    assertThat(viewer.ok("/classes", "match", "Shop*Loader").findValuesAsText("class"))
        .containsExactly(SHOP + "$PluginLoader");

    JsonNode page = viewer.ok("/classes", "match", "Shop$Plugin", "offset", 1, "limit", 1);
    assertThat(page.get("count").asInt()).isEqualTo(3);
    assertThat(page.get("classes")).hasSize(1);
    assertThat(page.get("truncated").asBoolean()).isTrue();
  }
}
