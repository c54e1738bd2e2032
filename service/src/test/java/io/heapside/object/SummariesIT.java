package io.heapside.object;

import static io.heapside.object.Viewer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.object.apps.Exhibits;
import io.heapside.object.apps.RandomCollections;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What summaries show, on each JDK, since their classes differ inside. */
@ParameterizedClass
@MethodSource(Jdk.ALL)
record SummariesIT(Jdk jdk) {
  private static final String SEED = System.getProperty("heapside.seed", "4");

  private static Host host;
  private static Viewer viewer;

  @BeforeParameterizedClassInvocation
  static void start(Jdk jdk) {
    host = Host.of(Exhibits.class).jdk(jdk).arguments(SEED).start();
    host.await("ready");
    viewer = new Viewer(host, Host.READ_TOKEN, Exhibits.class);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    host.close();
  }

  @Test
  void randomNestedCollectionsReadAsTheirIteratorsDo() throws IOException {
    List<String> expected = Files.readAllLines(host.directory().resolve("expected"));
    JsonNode shown = viewer.at("random", "depth", 10, "limit", expected.size()).get("elements");

    assertThat(shown).hasSize(1000);
    for (int i = 0; i < expected.size(); i++) {
      assertThat(print(shown.get(i))).as("seed %s, value %d", SEED, i).isEqualTo(expected.get(i));
    }
  }

  private static String print(JsonNode value) {
    if (value.has("key")) {
      return print(value.get("key")) + "=" + print(value.get("value"));
    }
    if (!value.has("length")) {
      return value.isObject() ? value.toString() : value.asText();
    }
    JsonNode items = value.get(value.has("entries") ? "entries" : "elements");
    return RandomCollections.print(
        value.get("class").asText(),
        value.get("length").asInt(),
        items.valueStream().map(SummariesIT::print));
  }

  @Test
  void valueTypesAreScalarsThatJavaScriptLeavesUnchanged() {
    assertThat(viewer.at("values").get("fields"))
        .isEqualTo(
            json(
                """
                {safe: 9007199254740991, unsafe: '9007199254740993', nan: 'NaN', minusZero: '-0.0',
                 tenth: 0.1, letter: 'é', half: 55296, small: -2, flag: true, none: null,
                 unit: 'DAYS', type: 'java.util.Map$Entry[]', latin: 'café', wide: 'a€😀',
                 price: '19.90', vast: '123456789012345678901234567890.5',
                 big: '1180591620717411303424', uuid: '00000000-0000-0001-0000-000000000002',
                 uri: 'http://me@example.org:8/a/c?q=1#f', path: '/var/log', file: 'a/b',
                 date: '1970-01-01T00:00:01.500Z', stamp: '1970-01-01T00:00:01.000000005Z',
                 zoned: '1970-01-01T01:00+01:00[Europe/Paris]', duration: 'PT1M30S',
                 counter: 7, on: true, adder: 9}"""));
  }

  @Test
  void readingFillsNoCacheInAnObject() {
    viewer.at("values");

    assertThat(viewer.at("values.price.stringCache")).isEqualTo(json("{value: null}"));
    assertThat(viewer.at("values.uri.string")).isEqualTo(json("{value: null}"));
  }

  @Test
  void privateInheritedAndShadowedFieldsAllAppear() {
    JsonNode fields = viewer.at("derived").get("fields");

    assertThat(fields.fieldNames()).toIterable().containsExactly("count@Base", "count", "point");
    assertThat(fields.get("count")).isEqualTo(json("2"));
    assertThat(fields.at("/point/fields")).isEqualTo(json("{x: 3, label: 'p'}"));
    assertThat(viewer.at("derived.count@Base")).isEqualTo(json("{class: 'int', value: 1}"));
  }

  @Test
  void holdersShowTheirValueButAPhantomReferenceDoesNot() {
    assertThat(viewer.at("holders", "depth", 1).findValues("value"))
        .containsExactlyElementsOf(json("['o', null, 5, 'w']"));
    assertThat(viewer.at("phantom", "raw", true).get("fields").fieldNames())
        .toIterable()
        .containsExactly("queue", "next");
    viewer.follow("phantom.referent").then().statusCode(404);
  }

  @Test
  void bytesAndHalfSurrogatePairsAreReadableAndExact() {
    assertThat(viewer.at("text").get("text").asText()).isEqualTo("héllo\n");
    JsonNode binary = viewer.at("binary");
    assertThat(binary.get("hex").asText()).isEqualTo("00ff");
    assertThat(binary.has("text")).isFalse();
    JsonNode broken = viewer.at("broken");
    assertThat(broken.get("value").asText()).isEqualTo("a\ufffdb");
    assertThat(broken.get("utf16").asText()).isEqualTo("0061d8000062");
  }

  @Test
  void readsCallNoApplicationCodeAndTakeNoLock() {
    JsonNode key = viewer.at("tripwires", "depth", 5).at("/entries/0/key");
    viewer.at("tripwires", "depth", 5, "raw", true);
    viewer.follow("tripwires[absent]").then().statusCode(404);
    JsonNode thread = viewer.at("parked").get("fields");
    JsonNode locked = viewer.at("locked").get("elements");

    assertThat(key.get("elements")).isEqualTo(json("['inside']"));
    assertThat(key.get("fields")).isEqualTo(json("{size: -1}"));
    assertThat(List.of(thread.get("name"), thread.get("state"), thread.get("daemon")))
        .containsExactlyElementsOf(json("['parked', 'WAITING', true]"));
    assertThat(List.of(locked.at("/0/elements"), locked.at("/1/entries"), locked.get(2)))
        .containsExactlyElementsOf(json("[[1], [{key: 1, value: 2}], 's']"));
    assertThat(viewer.ok("/classes/Exhibits.Tripwire").at("/classes/0/statics"))
        .isEqualTo(json("{calls: 0}"));
  }

  @Test
  void aVirtualThreadShowsItsState() {
    assumeTrue(jdk.feature() >= 21);

    assertThat(viewer.at("virtual").at("/fields/state").asText()).isEqualTo("WAITING");
  }

  @Test
  void collectionsThatChangeWhileTheyAreReadStillAnswer() {
    host.send("churn").await("done");
    for (int i = 0; i < 15; i++) {
      assertThat(viewer.at("busyCollections").get("elements"))
          .hasSize(12)
          .allMatch(busy -> busy.get("elements").size() <= busy.get("length").asInt());
    }
    host.send("rest").await("done");
  }

  @Test
  void heapsideItselfIsNeverShownEvenIfTheHostHoldsIt() {
    host.send("grab").await("done");
    Viewer admin = new Viewer(host, Host.ADMIN_TOKEN, Exhibits.class);

    JsonNode held = admin.at("sidecar").get("elements");
    assertThat(List.of(held.get(0), held.get(1), held.get(2))).allMatch(JsonNode::isNull);
    assertThat(held.at("/3/entries")).isEqualTo(json("[{key: null, value: null}]"));
    admin.follow("sidecar[0].name").then().statusCode(404);
    assertThat(admin.follow("group", "depth", 3, "raw", true).asString())
        .doesNotContain("heapside-", "SidecarThread");
    assertThat(admin.ok("/classes", "match", "jetty").get("count").asInt()).isZero();
    assertThat(Viewer.body(404, admin.get("/classes/SidecarThreat")).get("suggestions")).isEmpty();
  }
}
