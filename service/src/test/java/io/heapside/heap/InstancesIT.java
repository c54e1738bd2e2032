package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.heap.apps.ShopApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstancesIT {
  private static final String SHOP = "/heap/instances?class=" + ShopApp.class.getName();
  private static final Jdk NEWEST = newestJdk();

  @AutoClose
  static Host host =
      Host.of(ShopApp.class)
          .jdk(NEWEST)
          .flags("-XX:+UseSerialGC", "-Xms1g", "-Xmn800m")
          .option("maxPause", "60s")
          .start();

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void garbageIsLeftOutWithoutACollection(String engine) {
    host.send("litter").await("litter: 50");
    String collections = host.send("collections").await("collections: ");
    JsonPath reply = get(SHOP + "$Item&limit=200&engine=" + engine);
    assertThat(reply.getList("instances.fields.number", Integer.class))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100).boxed().toList());
    assertThat(reply.getLong("bytes"))
        .isEqualTo(reply.getList("instances.size", Integer.class).stream().mapToInt(n -> n).sum());
    assertThat(host.send("collections").await("collections: ")).isEqualTo(collections);
  }

  @ParameterizedTest
  @CsvSource({
    "$Item, 100",
    "$Item&subclasses=false, 90",
    "$Priced, 100",
    "$Priced&subclasses=false, 0",
    "$Cached, 1",
    "$NeverInitialized, 0"
  })
  void theCountIsExactWhateverTheLimit(String query, int count) {
    for (String engine : List.of("snapshot", "jvmti")) {
      JsonPath reply = get(SHOP + query + "&limit=3&engine=" + engine);
      assertThat(reply.getInt("count")).as(engine).isEqualTo(count);
      assertThat(reply.getList("instances")).hasSize(Math.min(count, 3));
    }
    assertThat(host.out().lines()).doesNotContain("initialized");
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void anObjectThatOnlyACallSiteHoldsIsListed(String engine) {
    assertThat(
            get("/heap/instances?class=java.util.function.IntSupplier&engine=" + engine)
                .getList("instances.class", String.class))
        .filteredOn(name -> name.startsWith(ShopApp.class.getName()))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot", "jvmti"})
  void objectCoversTheWholeHeapExceptHeapside(String engine) {
    JsonPath histogram = get("/heap/histogram?limit=100000&engine=" + engine);
    JsonPath all =
        get("/heap/instances?class=java.lang.Object&limit=2000&depth=0&engine=" + engine);
    assertThat(all.getLong("count"))
        .isBetween(histogram.getLong("objects") * 9 / 10, histogram.getLong("objects") * 11 / 10);
    assertThat(all.getList("instances.id")).hasSize(2000).doesNotHaveDuplicates();
    assertThat(histogram.getList("classes.class", String.class))
        .noneMatch(name -> name.matches(".*(jetty|javalin|jackson|heapside\\.(base|boot|http)).*"));
    assertThat(get("/heap/instances?class=Thread&engine=" + engine).prettify())
        .contains("main")
        .doesNotContain("heapside-");
  }

  @Test
  void everyStringCanBeListedAndNoneHoldsAToken() {
    JsonPath reply =
        host.admin()
            .queryParam("where", "this.contains('%s')".formatted(Host.ADMIN_TOKEN))
            .get("/heap/instances?class=String")
            .jsonPath();
    assertThat(reply.getInt("count")).isGreaterThan(1000);
    assertThat(reply.getBoolean("complete")).isTrue();
    assertThat(reply.getInt("matched")).isZero();
  }

  @Test
  void aViewedObjectIsStillCollected() {
    get(SHOP + "$Viewed&engine=jvmti");
    String id = get(SHOP + "$Viewed").getString("instances[0].id");
    host.read().get("/objects/" + id).then().statusCode(200);
    host.send("drop").await("drop: true");
    host.read().get("/objects/" + id).then().statusCode(410);
  }

  @Test
  void objectsMovingBetweenQueuesAreEachListedOnce() {
    host.send("move").await("move: true");
    for (int round = 0; round < 5; round++) {
      assertListsAll(get(SHOP + "$Parcel&limit=1000"), 500);
    }
    host.send("rest").await("rest: ");
  }

  @Test
  @Tag("slow")
  void whatThousandsOfParkedVirtualThreadsHoldIsListed() {
    assumeTrue(NEWEST.feature() >= 21);
    try (Host busy = Host.of(ShopApp.class).jdk(NEWEST).option("maxPause", "60s").start()) {
      busy.send("visit").await("visit: 3000");
      assertListsAll(
          busy.read().get(SHOP + "$Visit&limit=3000").then().statusCode(200).extract().jsonPath(),
          3000);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "class=ShopApp$Itme, 404, ShopApp$Item",
    "limit=5, 400, class",
    "class=Thread&limit=-1, 400, limit",
    "class=Thread&engine=fast, 400, engine",
    "class=Thread&maxPause=soon, 400, maxPause",
    "class=Thread&limti=1, 400, limti"
  })
  void badInputIsNamed(String query, int status, String named) {
    host.read()
        .get("/heap/instances?" + query)
        .then()
        .statusCode(status)
        .body("detail", containsString(named));
  }

  private static void assertListsAll(JsonPath reply, int count) {
    assertThat(reply.getString("scan.engine")).isEqualTo("snapshot");
    assertThat(reply.getInt("count")).isEqualTo(count);
    assertThat(reply.getBoolean("complete")).isTrue();
    assertThat(reply.getList("instances.fields.number")).hasSize(count).doesNotHaveDuplicates();
  }

  private static JsonPath get(String path) {
    return host.read().get(path).then().log().ifError().statusCode(200).extract().jsonPath();
  }

  private static Jdk newestJdk() {
    try {
      List<Jdk> all = Jdk.all();
      return all.get(all.size() - 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
