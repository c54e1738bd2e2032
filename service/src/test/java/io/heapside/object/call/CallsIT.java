package io.heapside.object.call;

import static io.heapside.object.Viewer.body;
import static io.heapside.object.Viewer.json;
import static io.heapside.object.call.Admin.detail;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.object.call.apps.Echo;
import io.heapside.object.call.apps.Overloads;
import io.heapside.object.call.apps.Workshop;
import io.restassured.response.Response;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CallsIT {
  private static final String SHOP = "/classes/Workshop";

  @AutoClose static Host host = Host.of(Workshop.class).flags("-Xmx96m").start();
  private static Admin admin;

  @BeforeAll
  static void awaitHost() {
    host.await("ready");
    admin = new Admin(host, Workshop.class);
  }

  private static String state() {
    return host.send("state").await("state:");
  }

  @Test
  void aLiveExecutorIsFoundAndResized() {
    JsonNode found =
        body(200, host.read().get("/heap/instances?class=ThreadPoolExecutor&maxPause=30s"));
    assertThat(found.get("count").asInt()).as(found::toString).isOne();
    String pool = "/objects/" + found.at("/instances/0/id").asText();

    assertThat(admin.result(pool, "setMaximumPoolSize", "17").isNull()).isTrue();
    assertThat(state()).contains("max=17 ");
    admin.result(pool, "setKeepAliveTime", "5, 'seconds'");
    assertThat(admin.result(pool, "getKeepAliveTime", "'MILLISECONDS'").asInt()).isEqualTo(5000);
    assertThat(admin.result(pool, "runStateOf", "5").asInt()).isZero();
  }

  @Test
  void overloadsResolveAsJavacResolvesThem() {
    assertChosen("f", "1", Overloads.f(1));
    assertChosen("f", "5000000000", Overloads.f(5000000000L));
    assertChosen("f", "1.5", Overloads.f(1.5));
    assertChosen("f", "true", Overloads.f(true));
    assertChosen("f", "'1'", Overloads.f("1"));
    assertChosen("f", "{class: 'char', value: 'a'}", Overloads.f('a'));
    assertChosen("f", "{class: 'Long', value: 1}", Overloads.f(Long.valueOf(1)));
    assertChosen("f", "'a', 1", Overloads.f("a", 1));
    assertChosen("f", "true, 1, 2", Overloads.f(true, 1, 2));
    assertChosen("f", "", Overloads.f());
    assertChosen("g", "1", Overloads.g(1));
    assertChosen("g", "{class: 'byte', value: 1}", Overloads.g((byte) 1));
    assertChosen("g", "'a', 'b'", Overloads.g("a", "b"));
    assertChosen("g", "'a', 'b', 'c'", Overloads.g("a", "b", "c"));
    assertChosen("g", "", Overloads.g());
    assertChosen("h", "['a']", Overloads.h(List.of("a")));
    assertThat(admin.result("/classes/java.lang.String", "join", "'-', ['a', 'b']").asText())
        .isEqualTo("a-b");
    assertChosen("k", "1, 'DAYS'", Overloads.k(1, TimeUnit.DAYS));
    assertChosen("k", "[1]", Overloads.k(new int[] {1}));
    assertChosen("k", "[1, 5000000000]", Overloads.k(new long[] {1, 5000000000L}));
  }

  @Test
  void anOverrideWithNarrowerParametersHidesTheGenericMethod() {
    String second =
        "/objects/"
            + body(200, admin.invoke("/classes/java.time.Duration", "ofSeconds", "1"))
                .get("id")
                .asText();
    assertThat(admin.result(second, "compareTo", "'PT2S'").asInt()).isNegative();
    detail(400, admin.invoke(second, "compareTo", "5"));
    String text =
        "/objects/"
            + body(200, admin.construct("java.lang.StringBuilder", "'abc'")).get("id").asText();
    assertThat(admin.result(text, "length", "").asInt()).isEqualTo(3);
  }

  private static void assertChosen(String method, String args, String byJavac) {
    assertThat(admin.result("/classes/Overloads", method, args).asText())
        .as("%s(%s)", method, args)
        .isEqualTo(byJavac);
  }

  @Test
  void anAmbiguityListsTheSignaturesAndEachSpellingPicksOne() {
    assertThat(body(409, admin.invoke("/classes/Overloads", "h", "null")).get("candidates"))
        .isEqualTo(json("['h(java.lang.String)', 'h(java.util.List)']"));
    for (String signature :
        List.of("h(java.util.List)", "List", "(Ljava/util/List;)Ljava/lang/String;")) {
      String request = "{method: 'h', args: [null], signature: '" + signature + "'}";
      assertThat(
              body(200, admin.send("POST", "/classes/Overloads/invoke", request))
                  .get("result")
                  .asText())
          .isEqualTo("List<String>");
    }
  }

  @Test
  void everyScalarThatASummaryShowsIsAcceptedBack() {
    Admin echo = new Admin(host, initializedEcho());
    JsonNode sample = body(200, host.admin().get(echo.object("SAMPLE"))).get("fields");
    String blank = echo.object("BLANK");
    assertThat(admin.result("/classes/Echo", "differences", "").get("length").asInt())
        .isEqualTo(sample.size());

    sample.forEachEntry((name, value) -> body(200, admin.write(blank, name, value)));
    assertThat(admin.result("/classes/Echo", "differences", "").get("elements")).isEmpty();
  }

  private static Class<?> initializedEcho() {
    admin.result("/classes/Echo", "differences", "");
    return Echo.class;
  }

  @Test
  void fieldsAreWrittenWithTheirDeclaredElementTypes() {
    String settings = admin.object("SETTINGS");
    assertThat(body(200, admin.write(settings, "limit", 20)).get("previous").asInt()).isEqualTo(2);
    body(200, admin.write(settings, "limit@Base", 10));
    body(200, admin.write(settings, "big", "'9007199254740993'"));
    body(200, admin.write(settings, "ids", "[255, '16']"));
    body(200, admin.write(settings, "waits", "{DAYS: ['PT1S']}"));
    assertThat(state())
        .contains("limit=20/10", "big=9007199254740993", "ids=[ff, 10]", "waits={DAYS=[PT1S]}");
    assertThat(admin.result(settings, "who", "").asText()).isEqualTo("settings");
  }

  @Test
  void anIllTypedRequestChangesNothing() {
    String settings = admin.object("SETTINGS");
    String before = state();
    assertThat(detail(400, admin.write(settings, "small", 300))).contains("-128 to 127");
    assertThat(detail(400, admin.write(settings, "limit", 1.5))).contains("whole number");
    assertThat(detail(400, admin.write(settings, "limit", null))).contains("null");
    assertThat(detail(400, admin.write(settings, "ids", "[1, 'x']"))).contains("item");
    assertThat(detail(404, admin.write(settings, "limt", 1))).contains("'limit'");
    assertThat(detail(400, admin.invoke(SHOP, "count", "1, " + admin.argument("POINT"))))
        .contains("argument 2");
    assertThat(detail(400, admin.invoke(SHOP, "count", "300, null"))).contains("argument 1");
    assertThat(detail(400, admin.invoke(SHOP, "count", "1"))).contains("count(byte");
    assertThat(detail(400, admin.invoke("/classes/java.lang.String", "length", "")))
        .contains("not static");
    assertThat(detail(400, admin.send("POST", SHOP + "/invoke", "{method: 'fail', arg: []}")))
        .contains("'args'");
    host.read().body("{\"value\": 1}").put(settings + "/fields/small").then().statusCode(403);
    assertThat(state()).isEqualTo(before);
  }

  @Test
  void whatTheJvmTreatsAsConstantIsNotWritten() {
    assertThat(detail(400, admin.write(SHOP, "POOL", null))).contains("static and final");
    assertThat(detail(400, admin.write(admin.object("POINT"), "x", 2))).contains("record");
    assertThat(detail(400, admin.write(admin.object("LAMBDA"), "arg$1", 2))).contains("hidden");
    assertThat(detail(400, admin.write(admin.object("POOL"), "workQueue", null))).contains("JDK");
    assertThat(detail(400, admin.write(admin.object("pluginLoader"), "referent", null)))
        .contains("relies");
  }

  @Test
  void whatCouldCrashTheJvmIsRefused() {
    for (String type :
        List.of(
            "Workshop$Base",
            "java.util.List",
            "java.util.concurrent.TimeUnit",
            "java.lang.Class")) {
      assertThat(detail(400, admin.construct(type, ""))).contains("cannot be constructed");
    }
    String handle = admin.object("HANDLE");
    for (String method : List.of("invoke", "invokeExact", "invokeBasic", "linkToStatic")) {
      assertThat(detail(400, admin.invoke(handle, method, "'a'"))).contains("polymorphic");
    }
    assertThat(admin.result(handle, "invokeWithArguments", "'a'").asText()).isEqualTo("a");
    detail(400, admin.invoke("/classes/jdk.internal.reflect.Reflection", "getCallerClass", ""));
    detail(400, admin.invoke(SHOP, "<clinit>", ""));
  }

  @Test
  void heapsidesOwnObjectsAreNeitherResultsNorTargets() {
    assertThat(body(200, admin.invoke("/classes/java.lang.Thread", "currentThread", "")))
        .isEqualTo(json("{result: null}"));
    assertThat(
            body(
                200,
                admin.invoke("/classes/java.lang.Class", "forName", "'io.heapside.http.Tokens'")))
        .isEqualTo(json("{result: null}"));
    detail(404, admin.invoke("/classes/io.heapside.base.Log", "line", "'x'"));
  }

  @Test
  void aClassIsInitializedOnThePoolAndOnlyForARequestThatPasses() {
    detail(400, admin.invoke("/classes/Workshop$Lazy", "add", "1, 'MIDDLE'"));
    detail(400, admin.write("/classes/Workshop$Lazy", "value", "'x'"));
    assertThat(admin.value("initializedOn").asText()).isEmpty();

    assertThat(body(200, admin.write("/classes/Workshop$Lazy", "value", 7)).get("previous").asInt())
        .isEqualTo(5);
    assertThat(admin.result("/classes/Workshop$Lazy", "add", "1, 'HIGH'").asInt()).isEqualTo(8);
    assertThat(admin.value("initializedOn").asText()).matches("Lazy:heapside-write-\\d+ Tone ");
    assertThat(
            body(422, admin.write("/classes/Workshop$Broken", "value", 1))
                .at("/exception/causes/0/class")
                .asText())
        .isEqualTo("java.lang.NumberFormatException");
  }

  @Test
  void typesAreThoseOfTheDeclaringLoaderWhichStillUnloads() {
    String plugin = admin.object("plugin");
    String before = state();
    assertThat(admin.result(plugin, "take", admin.argument("pluginPart")).asText())
        .isEqualTo("taken");
    assertThat(detail(400, admin.invoke(plugin, "take", admin.argument("LOADED[3]"))))
        .contains("another class loader");
    assertThat(admin.result(plugin, "threadsInheritItsLoader", "").asBoolean()).isTrue();
    assertThat(state()).as("requests for the other overload's missing class").isEqualTo(before);
    detail(409, admin.construct("Workshop$Part", ""));

    for (String field : List.of("plugin", "pluginPart")) {
      String held = body(200, admin.write(SHOP, field, null)).get("id").asText();
      body(200, host.admin().delete("/objects/" + held + "/pin"));
    }
    admin.collect();
    assertThat(admin.result(SHOP, "pluginIsUnloaded", "").asBoolean()).isTrue();
  }

  @Test
  void whatIsThrownComesWithItsCausesAndStack() {
    JsonNode thrown = body(422, admin.invoke(SHOP, "fail", "")).get("exception");
    assertThat(thrown.get("class").asText()).isEqualTo("java.lang.IllegalStateException");
    assertThat(thrown.get("message").asText()).isEqualTo("outer");
    assertThat(thrown.get("stack")).singleElement().asString().contains("Workshop.fail(");
    assertThat(thrown.at("/causes/0/message").asText()).isEqualTo("inner");
    assertThat(detail(422, admin.invoke(SHOP, "recurse", ""))).contains("StackOverflowError");
    assertThat(detail(422, admin.invoke(SHOP, "exhaust", ""))).contains("OutOfMemoryError");
  }

  @Test
  void stuckCallsAreBoundedAndBlockNeitherReadsNorProbesNorWrites() throws Exception {
    Response reply;
    int sent = 0;
    do {
      reply = admin.send("POST", SHOP + "/invoke?timeout=100ms", "{method: 'failHostilely'}");
    } while (reply.statusCode() == 504 && ++sent < 100);
    assertThat(body(503, reply).get("stuck")).hasSize(8);
    host.anonymous().get("/health/live").then().statusCode(200);
    assertThat(admin.value("blocking").asBoolean()).isTrue();

    body(200, admin.write(SHOP, "blocking", false));
    for (int i = 0; i < 1000 && reply.statusCode() == 503; i++) {
      Thread.sleep(20);
      reply = admin.invoke(SHOP, "failHostilely", "");
    }
    assertThat(detail(422, reply)).contains("Hostile");
  }

  @Test
  void aNewObjectStaysUsableWithoutCountingAsLive() {
    String outer = body(200, admin.construct("Workshop", "")).get("id").asText();
    JsonNode inner =
        body(200, admin.construct("Workshop$Inner", "{id: '" + outer + "'}, [1]")).get("result");
    admin.collect();
    JsonNode first =
        body(200, host.read().get("/objects/" + inner.get("id").asText() + "?path=numbers[0]"));
    assertThat(first.get("class").asText()).isEqualTo("java.lang.Long");
    assertThat(
            body(200, host.read().get("/heap/instances?class=Workshop$Inner&maxPause=30s"))
                .get("count")
                .asInt())
        .isZero();
  }

  @Test
  void pinsAndResultsExpireByThemselves() throws Exception {
    String lasting = newObject("");
    String expiring = newObject("");
    body(200, host.admin().put(lasting + "/pin"));
    body(200, host.admin().delete(expiring + "/pin"));
    admin.collect();
    detail(410, host.read().get(expiring));

    String result = newObject("?ttl=1ms");
    String pinned = newObject("?ttl=2s");
    body(200, host.admin().put(pinned + "/pin?ttl=1ms"));
    String outlasting = newObject("?ttl=2s");
    body(200, host.admin().put(outlasting + "/pin"));
    for (int i = 0; i < 100 && host.read().get(pinned).statusCode() == 200; i++) {
      Thread.sleep(500);
      admin.collect();
    }
    detail(410, host.read().get(pinned));
    detail(410, host.read().get(result));
    body(200, host.read().get(outlasting));
    body(200, host.read().get(lasting));
  }

  private static String newObject(String query) {
    return "/objects/"
        + body(200, admin.send("POST", "/classes/java.lang.Object/new" + query, "{}"))
            .get("id")
            .asText();
  }

  @Test
  void theLongestListFitsASmallHeapWhateverTheOverloads() {
    int[] numbers = new int[120_000];
    Arrays.fill(numbers, 7);
    String list = Arrays.toString(numbers);
    assertThat(admin.result("/classes/java.util.Arrays", "hashCode", list).asInt())
        .isEqualTo(Arrays.hashCode(numbers));
  }

  @Test
  void largeResultsDoNotFillTheHeap() {
    for (int i = 0; i < 15; i++) {
      assertThat(admin.result(SHOP, "bulk", "").get("length").asInt()).isEqualTo(8 << 20);
    }
  }

  @Test
  void eachAdminRequestLeavesOneLineWithoutItsValues() {
    String settings = admin.object("SETTINGS");
    body(200, admin.write(settings, "password", "'hunter2'"));
    assertThat(detail(400, admin.write(settings, "password", "['hunter2']")))
        .doesNotContain("hunter2");
    admin.result("/classes/java.lang.String", "valueOf", "'hunter2'");
    host.err().await("String.valueOf(java.lang.Object)");

    String request = "[heapside] audit: 127.0.0.1 PUT " + settings + "/fields/password ";
    assertThat(host.err().lines())
        .noneMatch(line -> line.contains("hunter2"))
        .filteredOn(line -> line.contains("password"))
        .containsExactly(
            request + "writes " + Workshop.class.getName() + "$Settings.password",
            request + "refused with 400");
  }
}
