package io.heapside.object;

import static io.heapside.object.Viewer.body;
import static io.heapside.object.Viewer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.object.apps.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paths, pages, ids and the bounds of a reply, in a heap that has no room to buffer one. */
class NavigationIT {
  @AutoClose
  static Host host =
      Host.of(Shop.class).flags("-Xmx48m", "--add-opens=java.base/java.util=ALL-UNNAMED").start();

  static Viewer viewer;

  @BeforeAll
  static void connect() {
    host.await("ready");
    viewer = new Viewer(host, Host.READ_TOKEN, Shop.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cart.items[1].sku   | b
          cart.gift.sku       | c
          cart.gift.value.sku | c
          cart.none           | null
          numbers[249]        | 249
          numbers.size        | 250
          labels["eu.west"]   | dotted
          labels[eu.west]     | dotted
          labels.size         | key
          labels[42]          | int
          labels['42']        | text
          labels[7]           | long
          labels.DAYS         | enum
          labels["a\\"]"]     | quoted
          """)
  void aPathFollowsFieldsIndexesAndKeys(String path, String value) {
    assertThat(viewer.at(path).get("value").asText()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cart.itemz        | 404 | Its fields are [items, gift, none]
          cart.items[2]     | 404 | of length 2, with no element 2
          cart.items[-1]    | 404 | no element -1
          cart.none.sku     | 404 | cart.none is null
          labels.north      | 404 | no key north
          cart.items.size() | 400 | no calls
          cart..items       | 400 | from character 5
          cart.items[0      | 400 | from character 11
          """)
  void aBadPathNamesWhereItFails(String path, int status, String detail) {
    assertThat(body(status, viewer.follow(path)).get("detail").asText()).contains(detail);
  }

  @Test
  void aLongListGivesItsTrueLengthAndCanBePaged() {
    List<Integer> read = new ArrayList<>();
    JsonNode page = viewer.at("numbers");
    assertThat(page.get("length").asInt()).isEqualTo(250);
    assertThat(page.get("elements")).hasSize(100);
    while (true) {
      page.get("elements").forEach(number -> read.add(number.asInt()));
      if (!page.has("truncated")) {
        break;
      }
      page = viewer.ok("/objects/" + page.get("id").asText(), "offset", page.get("nextOffset"));
    }

    assertThat(read).isEqualTo(IntStream.range(0, 250).boxed().toList());
  }

  @Test
  void aLongTextCanBePagedByItsIdWithoutSplittingACharacter() {
    JsonNode page = viewer.at("essays").at("/elements/0");
    String route = "/objects/" + page.get("id").asText();
    StringBuilder read = new StringBuilder(page.get("value").asText());
    assertThat(page.get("length").asInt()).isEqualTo(15_000);
    while (page.has("truncated")) {
      page = viewer.ok(route, "offset", page.get("nextOffset"), "limit", 4004);
      read.append(page.get("value").asText());
    }

    assertThat(read).hasToString("abc😀".repeat(3000));
  }

  @Test
  void aCycleBecomesAReferenceAndAChainEndsAtTheDepth() {
    JsonNode cycle = viewer.at("cycle", "depth", 10);
    JsonNode back = cycle.at("/fields/next/fields/next");
    assertThat(back.get("id")).isEqualTo(cycle.get("id"));
    assertThat(back.get("cycle").asBoolean()).isTrue();

    JsonNode end = viewer.at("chain", "depth", 10).at("/fields/next".repeat(10));
    assertThat(end.fieldNames()).toIterable().containsExactly("id", "class");
  }

  @Test
  void aReplyIsBoundedWhateverItsDepthAndSaysThatItIsCut() {
    String reply = viewer.follow("wide", "depth", 10).asString();

    assertThat(reply.length()).isBetween(7_000_000, 9_000_000);
    assertThat(json(reply).get("truncated").asBoolean()).isTrue();
  }

  @Test
  void aCollectionThatARaceHasTiedIntoALoopIsCutInsteadOfHanging() {
    JsonNode knotted = viewer.at("knotted");

    assertThat(knotted.get("entries")).isEmpty();
    assertThat(knotted.get("truncated").asBoolean()).isTrue();
  }

  @Test
  void anObjectKeepsOneIdUntilTooManyOthersAreUsed() {
    String unused = viewer.idAt("cart.items[0]");
    String used = viewer.idAt("cart.items[1]");

    JsonNode first = viewer.at("many", "depth", 1, "limit", 100_000);
    assertThat(first.get("nextOffset").asInt()).isEqualTo(80_000);
    viewer.ok("/objects/" + first.at("/elements/0/id").asText());
    assertThat(viewer.idAt("cart.items[1]")).isEqualTo(used);
    viewer.at("many", "depth", 1, "offset", 80_000, "limit", 21_000);

    viewer.ok("/objects/" + used.toUpperCase(Locale.ROOT));
    viewer.get("/objects/" + unused).then().statusCode(410);
  }

  @Test
  void lookingKeepsNeitherAnObjectNorItsClassAlive() {
    host.send("load").await("done");
    String object = viewer.at("fleeting").get("id").asText();
    viewer.at("classes[4]");
    JsonNode type = viewer.ok("/classes/Shop.Disposable", "loader", "URLClassLoader");

    host.send("drop").await("done");

    viewer.get("/objects/" + object).then().statusCode(410);
    viewer.get("/objects/" + type.at("/classes/0/loaderId").asText()).then().statusCode(410);
  }

  @Test
  void anIdThatWasNeverIssuedIsNotFound() {
    String id = viewer.idAt("cart");
    String otherSerial = id.substring(0, 8) + "7" + id.substring(9);

    viewer.get("/objects/" + otherSerial).then().statusCode(404);
    viewer.get("/objects/12").then().statusCode(404);
  }
}
