package io.heapside.query;

import static io.heapside.query.StoreHost.body;
import static io.heapside.query.StoreHost.numbers;
import static io.heapside.query.apps.Store.TICKETS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ResultsIT {
  @AutoClose static StoreHost store = new StoreHost();

  @Test
  void theOrderIsOfAllMatchesWithNullsLast() {
    assertThat(numbers(store.ok("class=Ticket", "orderBy=number", "order=DESC", "limit=3")))
        .containsExactly(TICKETS - 1, TICKETS - 2, TICKETS - 3);
    assertThat(numbers(store.ok("class=Order", "where=number < 3", "orderBy=label", "order=desc")))
        .containsExactly(2, 1, 0);
    assertThat(numbers(store.ok("class=Order", "where=number < 3", "orderBy=label")))
        .containsExactly(1, 2, 0);
  }

  @Test
  void fieldsAreShownUnderTheTextThatAskedForThem() {
    JsonNode reply =
        store.ok(
            "class=Order",
            "where=number == 3",
            "fields=serial, customer.name,lines.map(l, l.sku + ','),total");

    assertThat(reply.at("/instances/0/fields").toString().replace('"', '`'))
        .isEqualTo(
            "{`serial`:`9007199254740995`,`customer.name`:null,`lines.map(l, l.sku + ',')`:"
                + "{`length`:3,`elements`:[`sku3,`,`sku4,`,`sku5,`]},`total`:`0.30`}");
  }

  @Test
  void groupsAreCountedByValueOrByIdentityWithoutACall() {
    JsonNode byName = store.ok("class=Order", "where=number < 5", "groupBy=customer.name");
    JsonNode byObject = store.ok("class=Order", "groupBy=customer", "limit=2");

    assertThat(byName.get("groups"))
        .map(group -> group.get("value").asText() + "=" + group.get("count"))
        .containsExactly("ada=2", "null=1", "bob=1", "cy=1");
    assertThat(byObject.get("distinct").asInt()).isEqualTo(4);
    assertThat(byObject.get("truncated").asBoolean()).isTrue();
    assertThat(store.host.send("count").await("calls=")).isEqualTo("calls=0");
  }

  @Test
  void tooManyGroupsMakeTheReplyIncomplete() {
    JsonNode reply = store.ok("class=Ticket", "groupBy=number", "limit=0");

    assertThat(reply.get("complete").asBoolean()).isFalse();
    assertThat(reply.get("distinct").asInt()).isEqualTo(50_000);
    assertThat(reply.get("ungrouped").asInt()).isEqualTo(TICKETS - 50_000);
  }

  @Test
  void aCursorPagesThroughOneResultWhileTheHeapChanges() {
    JsonNode page = store.ok("class=Seat", "limit=10", "orderBy=number");
    store.host.send("reseat").await("calls=");
    List<Integer> seen = new ArrayList<>(numbers(page));
    int missing = 0;
    while (page.has("nextCursor")) {
      page = store.ok("cursor=" + page.get("nextCursor").asText());
      seen.addAll(numbers(page));
      missing += page.path("missing").asInt();
      assertThat(page.get("complete").asBoolean()).isEqualTo(!page.has("missing"));
    }

    assertThat(seen).isEqualTo(IntStream.range(0, 50).filter(n -> n != 25).boxed().toList());
    assertThat(missing).isOne();
    assertThat(page.has("truncated")).isFalse();
  }

  @Test
  void aResultThatCannotHoldAllMatchesEndsAsTruncated() {
    JsonNode first = store.ok("class=Ticket", "limit=1", "fields=number");
    String cursor = "cursor=" + first.get("nextCursor").asText();
    Response rest = store.read("class=Ticket", cursor, "limit=10000", "format=csv");
    List<List<String>> records = records(rest);

    assertThat(rest.header("Heapside-Next-Cursor")).isNull();
    assertThat(
            records.subList(1, 10_000).stream()
                .map(cells -> Integer.valueOf(cells.get(3)))
                .distinct())
        .hasSize(9_999)
        .doesNotContain(numbers(first).get(0));
    assertThat(records.get(10_000).get(0)).startsWith("# Cut: the result holds no more");
  }

  @Test
  void aCursorServesOnlyItsOwnQueryAndAStrongEnoughToken() {
    JsonNode page = store.admin("class=Order", "where=password != ''", "limit=1");
    String cursor = "cursor=" + page.get("nextCursor").asText();

    body(403, store.read(cursor));
    body(400, store.get(store.host.admin(), cursor, "where=true"));
    body(400, store.read("cursor=next"));
    body(410, store.read("cursor=" + "0".repeat(32) + "-1"));
    assertThat(store.admin(cursor).get("offset").asInt()).isOne();
  }

  @Test
  void theOldestResultsGiveWayToNewOnes() {
    List<String> cursors = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Response page = store.read("class=Ticket", "limit=600", "format=csv", "maxAge=1m");
      cursors.add("cursor=" + page.header("Heapside-Next-Cursor"));
    }

    body(410, store.read(cursors.get(0), "limit=1"));
    body(200, store.read(cursors.get(1), "limit=1"));
  }

  @Test
  void csvKeepsTextAsTextAndSaysWhatItCut() {
    Response reply =
        store.get(store.host.read().accept("text/csv"), "class=Note", "orderBy=amount");
    List<List<String>> records = records(reply);

    assertThat(reply.contentType()).startsWith("text/csv");
    assertThat(records).hasSize(5);
    assertThat(records.get(0)).containsExactly("id", "class", "size", "text", "amount");
    assertThat(records.get(1)).endsWith("'=1+1", "-5");
    assertThat(records.get(2)).endsWith("\\u001b[2Jred\\u202e\nline, \"two\"", "10");
    assertThat(records.get(3)).endsWith("x".repeat(1000) + "…", "200");
    assertThat(records.get(4).get(0)).startsWith("# Cut");
  }

  @Test
  void aTableIsAlignedAndInertAndSaysWhatIsMissing() {
    String table =
        store
            .get(
                store.host.read().accept("application/json;q=0.5, text/plain"),
                "class=Note",
                "where=100 / (amount - 200) < 1",
                "groupBy=text")
            .asString();

    assertThat(table)
        .startsWith(
            """
            value                            count
            \\u001b[2Jred\\u202e\\nline, "two"      1
            =1+1                                 1

            2 matched of 3 instances""")
        .contains("Incomplete: for 1 instances, where cannot be evaluated");
  }

  @Test
  void theHistogramComesAsATableAndAsCsv() {
    Response csv = store.host.read().accept("text/csv").get("/heap/histogram?match=Store.Ticket");
    Response text = store.host.read().get("/heap/histogram?format=text&maxAge=1m");

    assertThat(records(csv))
        .containsExactly(
            List.of("class", "loader", "count", "bytes"),
            List.of("io.heapside.query.apps.Store$Ticket", "app", "60000", "960000"));
    assertThat(text.asString()).containsPattern("Ticket +app +60000 +960000\n").contains("Cut: ");
  }

  private static List<List<String>> records(Response reply) {
    return CsvReader.builder().ofCsvRecord(reply.asString()).stream()
        .map(CsvRecord::getFields)
        .toList();
  }
}
