package io.heapside.query;

import static io.heapside.query.StoreHost.body;
import static io.heapside.query.apps.Store.ORDERS;
import static io.heapside.query.apps.Store.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.query.apps.Store;
import io.heapside.query.apps.Store.Order;
import io.heapside.query.apps.Store.RushOrder;
import io.heapside.query.apps.Store.State;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FiltersIT {
  private static final List<Order> ALL = IntStream.range(0, ORDERS).mapToObj(Store::order).toList();

  @AutoClose static StoreHost store = new StoreHost();

  @AfterAll
  static void noQueryHasCalledTheApplicationOrStartedProtobufOrLogging() throws IOException {
    assertThat(store.host.send("count").await("calls=")).isEqualTo("calls=0");
    assertThat(Files.readAllLines(store.host.directory().resolve("init.log")))
        .filteredOn(line -> line.contains("Initializing"))
        .anyMatch(line -> line.contains("dev/cel/runtime/planner"))
        .noneMatch(
            line ->
                line.matches(".*(protobuf/|java/util/logging/|util/concurrent/AbstractFuture).*"));
  }

  @TestFactory
  Stream<DynamicTest> aFilterMatchesWhatJavaDoes() {
    return Stream.of(
        same("weight > 30 && weight * 2 <= 100", o -> o.weight > 30 && o.weight <= 50),
        same("rate == 0.1 || total == 19.9", o -> o.rate == 0.1f || o.number == 199),
        same("serial == 9007199254740993", o -> o.number == 1),
        same("state in ['OPEN', \"PAID\"]", o -> o.state != State.SHIPPED),
        same("label == null || customer == null", o -> o.label == null || o.customer == null),
        same("customer.name != 'ada'", o -> o.customer != null && !o.customer.name.equals("ada")),
        same("!(customer.name == 'bob') || number == 3", o -> o.number % 2 == 0 || o.number == 3),
        same("has(this.label) && !has(tags.region)", o -> o.label != null && o.number % 2 == 1),
        same("size(lines) > 3 && lines.size() != lines.length - 1", o -> o.lines.size() > 3),
        same("'region' in tags && tags.region != 'us'", o -> o.number % 8 == 0),
        same("tags['region'] == null && 'token' in tags", o -> o.number % 2 == 1),
        same("lines[2].sku == 'sku4'", o -> o.lines.size() > 2 && o.number % 9 == 2),
        same(
            "lines.exists(l, l.sku == 'sku1' && l.quantity > 0)",
            o -> o.lines.stream().anyMatch(l -> l.sku().equals("sku1") && l.quantity() > 0)),
        same("lines.all(l, l.quantity < 2)", o -> o.lines.size() < 3),
        same("size(lines.filter(l, l.giftFor.name == 'ada')) == 1", o -> o.lines.size() > 1),
        same("lines.exists_one(l, l.giftFor == customer)", o -> gifts(o) == 1),
        same("lines.map(l, l.quantity) == [0, 1]", o -> o.lines.size() == 2),
        same("label.startsWith('order-1') && label.endsWith('7')", o -> is(o, "order-1.*7")),
        same("label.matches(r'(?i)R-[0-9\\x{4e00}-\\x{9fff}]$')", o -> is(o, "order-.")),
        same("label.upperAscii().matches('R-\\\\d{2}$')", o -> is(o, "order-..")),
        same("coupon.contains('AV')", o -> o.coupon.isPresent()),
        same("placed < timestamp('2020-01-02T00:00:00Z') + duration('1h')", o -> o.number < 25),
        same("due >= '2020-01-02T00:00:00+01:00' && now() > due", o -> o.number >= 23),
        same(
            "delay > duration('49m') && placed.getHours() == 0",
            o -> o.number > 2940 && o.number % 24 == 0),
        same("this['in'] + namespace + cost$net == 21", o -> o.number == 7),
        same(
            "string(delay) == '7s' || string(placed) == '2020-01-01T09:00:00Z'",
            o -> o.number == 7 || o.number == 9),
        same(
            "timestamp(int(placed)).getDayOfWeek('+01:00') == 4 && number < 99",
            o -> o.number >= 23 && o.number < 47),
        same("priority > 1", o -> o instanceof RushOrder rush && rush.priority > 1),
        same("className(this).endsWith('$RushOrder')", o -> o instanceof RushOrder),
        same(
            "extra == 'text' ? number > 1000 : false",
            o -> o.number % 100 == 0 && o.number > 1000));
  }

  @Test
  void anErrorForSomeObjectsMakesTheReplyIncomplete() {
    JsonNode reply = store.ok("class=Order", "where=extra >= 0", "limit=0");

    assertThat(reply.get("matched").asInt()).isEqualTo(ORDERS - 30);
    assertThat(reply.get("complete").asBoolean()).isFalse();
    assertThat(reply.get("failed").asInt()).isEqualTo(30);
    assertThat(reply.get("failure").asText()).contains(">= does not take text and an integer");
  }

  @Test
  void anErrorIsNotHiddenByANullBesideIt() {
    JsonNode reply = store.ok("class=Order", "where=customer.name != '' || 1 / (number - 3) > 5");

    assertThat(reply.get("failed").asInt()).isOne();
    assertThat(reply.get("failure").asText()).contains("divide by zero");
  }

  @TestFactory
  Stream<DynamicTest> anExpressionThatSuitsNoObjectIsRefused() {
    return Stream.of(
        refused("weight > 'heavy'", "> does not take a decimal number and text"),
        refused("serial * serial > 0", "overflow"),
        refused("number == '7'", "never equal"),
        refused("number", "no condition"),
        refused("label.matches(r'(?i)[\\x80-\\x{ffff}]')", "cannot take U+1C80"),
        refused("label.matches('(?si:\\u1c84)')", "cannot take U+1C80"),
        refused("lines.exists(l, l.skew == 'x')", "Its fields are sku, quantity, giftFor"));
  }

  @Test
  void whatOneObjectCostsIsNotChargedToTheNext() {
    JsonNode reply = store.ok("class=Hall", "where=-1 in places", "limit=0");

    assertThat(reply.get("count").asInt()).isEqualTo(30);
    assertThat(reply.get("complete").asBoolean()).isTrue();
  }

  @Test
  void theCostForOneObjectIsBounded() {
    String loops =
        "%1$s.all(a, %1$s.all(b, %1$s.all(c, true)))".formatted("[" + "0,".repeat(99) + "0]");
    JsonNode reply = store.ok("class=Note", "where=amount > 0 || " + loops);

    assertThat(reply.get("failed").asInt()).isOne();
    assertThat(reply.get("failure").asText()).contains("cost limit");
  }

  @Test
  void whatIsWrongInItselfIsRefusedBeforeAnyScan() {
    long scans = scans();
    for (String where :
        List.of(
            "number = 5",
            "lines.clear()",
            "customer.getName() == 'ada'",
            "java.lang.System.exit(1)",
            "placed > timestamp('yesterday')",
            "label.matches('((a{1000}){1000}){1000}')",
            "label.matches('(')",
            "(".repeat(500) + "true" + ")".repeat(500),
            "1" + "+1".repeat(1000) + ">0",
            "number" + ".a".repeat(2100))) {
      JsonNode problem = body(400, store.read("class=Order", "where=" + where));
      assertThat(problem.get("parameter").asText()).isEqualTo("where");
    }
    JsonNode nested = body(400, store.read("class=Order", "orderBy=customer.nmae"));
    JsonNode inherited =
        body(400, store.read("class=Order", "subclasses=false", "fields=priority"));

    assertThat(nested.get("detail").asText()).contains("Did you mean 'name'?");
    assertThat(inherited.get("fields")).map(JsonNode::asText).contains("number", "label");
    assertThat(scans()).isEqualTo(scans);
  }

  @Test
  void aReadTokenGetsTheSameRefusalForARightGuessAndAWrongOne() {
    for (String query :
        List.of(
            "where=password == '%s'",
            "where=tags.token.startsWith('%s')",
            "where=tags.exists(k, k == 'token' && tags[k] == '%s')",
            "orderBy=password < '%s'",
            "groupBy=size(password) == size('%s')")) {
      JsonNode right = body(403, store.read("class=Order", query.formatted(SECRET)));
      assertThat(body(403, store.read("class=Order", query.formatted("no")))).isEqualTo(right);
    }
    JsonNode asAdmin = store.admin("class=Order", "where=password == '" + SECRET + "'", "limit=0");
    assertThat(asAdmin.get("matched").asInt()).isEqualTo(ORDERS);
  }

  @Test
  void noListingShowsAReadTokenTheSecret() {
    String hex = HexFormat.of().formatHex(SECRET.getBytes(UTF_8));
    for (String type : List.of("java.lang.String", "char[]", "byte[]")) {
      assertThat(store.read("class=" + type, "fields=this", "format=csv", "limit=1000").asString())
          .contains("(masked)")
          .doesNotContain(SECRET, hex);
      body(403, store.read("class=" + type, "where=size(this) == 11"));
    }
    for (String format : List.of("json", "text", "csv")) {
      for (String shown :
          List.of(
              "depth=2", "fields=password, tags.token, password + '', [password], int(password)")) {
        assertThat(store.read("class=RushOrder", shown, "format=" + format, "maxAge=1m").asString())
            .contains("masked")
            .doesNotContain(SECRET);
      }
    }
    assertThat(store.admin("class=java.lang.String", "where=this.startsWith('marker-')").toString())
        .contains(SECRET);
  }

  @Test
  void maskedTextStillGroupsByItsClass() {
    JsonNode reply = store.ok("class=char[]", "groupBy=className(this)", "maxAge=1m");

    assertThat(reply.at("/groups/0/value").asText()).isEqualTo("char[]");
    body(403, store.read("class=RushOrder", "groupBy=className(password)", "maxAge=1m"));
  }

  @Test
  void theNamesOfAClassAreItsStaticFields() {
    JsonNode reply =
        store.ok("class=java.lang.Class", "where=TICKETS == 60000", "fields=size(seats)");

    assertThat(reply.at("/instances/0/fields/size(seats)").asInt()).isEqualTo(50);
  }

  private static DynamicTest same(String where, Predicate<Order> oracle) {
    return dynamicTest(
        where,
        () -> {
          List<Integer> expected = ALL.stream().filter(oracle).map(o -> o.number).toList();
          JsonNode reply =
              store.ok(
                  "class=Order",
                  "where=" + where,
                  "orderBy=number",
                  "fields=number",
                  "limit=20",
                  "maxAge=1m");

          assertThat(expected).isNotEmpty().hasSizeLessThan(ORDERS);
          assertThat(reply.get("complete").asBoolean()).as(reply::toString).isTrue();
          assertThat(reply.get("matched").asInt()).as(where).isEqualTo(expected.size());
          assertThat(StoreHost.numbers(reply)).isEqualTo(expected.stream().limit(20).toList());
        });
  }

  private static DynamicTest refused(String where, String cause) {
    return dynamicTest(
        cause,
        () ->
            assertThat(
                    body(400, store.read("class=RushOrder", "where=" + where, "maxAge=1m"))
                        .get("detail")
                        .asText())
                .contains(cause));
  }

  private static boolean is(Order order, String pattern) {
    return order.label != null && order.label.matches(pattern);
  }

  @SuppressWarnings("ReferenceEquality")
  private static long gifts(Order order) {
    return order.lines.stream().filter(line -> line.giftFor() == order.customer).count();
  }

  private static long scans() {
    return body(200, store.host.read().get("/heap/scans")).get("total").asLong();
  }
}
