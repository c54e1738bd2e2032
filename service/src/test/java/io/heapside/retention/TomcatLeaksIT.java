package io.heapside.retention;

import static io.heapside.retention.Kept.having;
import static io.heapside.retention.Kept.texts;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Jdk;
import io.heapside.harness.Tomcat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.graalvm.visualvm.lib.jfluid.heap.Heap;
import org.graalvm.visualvm.lib.jfluid.heap.HeapFactory;
import org.graalvm.visualvm.lib.jfluid.heap.Instance;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three leaks, planted in an unmodified Tomcat. */
class TomcatLeaksIT {
  private static final String LEAKS =
      """
      <%! static class Report { byte[] pages = new byte[2000]; java.util.List<Object> notes = new java.util.ArrayList<>(); }
          static final java.util.Map<Integer, Report> CACHE = new java.util.HashMap<>();
          static final java.util.concurrent.ExecutorService POOL = java.util.concurrent.Executors.newFixedThreadPool(8);
          static final ThreadLocal<java.util.List<byte[]>> BUFFERS = ThreadLocal.withInitial(java.util.ArrayList::new); %>
      <% for (int i = 0; i < 100; i++) {
           Report report = new Report();
           for (int note = 0; note < i % 7; note++) report.notes.add(new long[note]);
           CACHE.put(CACHE.size(), report);
           POOL.submit(() -> BUFFERS.get().add(new byte[2000])).get();
         }
         if (request.getParameter("redeploy") != null) java.lang.management.ManagementFactory.getPlatformMBeanServer().invoke(
             new javax.management.ObjectName("Catalina:j2eeType=WebModule,name=//localhost/shop,J2EEApplication=none,J2EEServer=none"),
             "reload", null, null); %>
      """;
  private static final String SHOP =
      """
      <%! static final byte[] CATALOG = new byte[4_000_000]; %>
      <% Runtime.getRuntime().addShutdownHook(new Thread() {}); %>
      """;

  @TempDir static Path base;
  static Tomcat tomcat;

  @BeforeAll
  static void leak() throws IOException {
    tomcat =
        Tomcat.start(Jdk.current(), base, Map.of("ROOT/index.jsp", LEAKS, "shop/index.jsp", SHOP));
    visit("/shop/");
    for (int i = 0; i < 20; i++) {
      visit(i == 0 ? "/?redeploy" : "/");
    }
  }

  /** Connections that closed later would have Tomcat make objects between the dump and the scan. */
  private static void visit(String path) {
    given().header("Connection", "close").get(tomcat.url() + path).then().statusCode(200);
  }

  @AfterAll
  static void stop() {
    tomcat.close();
  }

  private static JsonNode get(String path) {
    return Kept.json(tomcat.host().read(), path);
  }

  @Test
  void suspectsNameTheHolderOfEachLeak() {
    JsonNode suspects = get("/heap/suspects").get("suspects");
    assertThat(having(suspects, "holder", "static index_jsp.CACHE").at("/piles/0/count").asInt())
        .isEqualTo(2000);
    JsonNode local = having(suspects, "kind", "threadLocal");
    assertThat(local.get("holder").asText()).isEqualTo("static index_jsp.BUFFERS");
    assertThat(local.at("/piles/0/count").asInt()).isEqualTo(2000);
    assertThat(local.get("count").asInt()).isEqualTo(8);
    JsonNode loader = having(suspects, "kind", "classLoader");
    assertThat(loader.get("holder").asText()).isEqualTo("static ApplicationShutdownHooks.hooks");
    assertThat(loader.get("class").asText()).endsWith("WebappClassLoader");
    assertThat(loader.get("count").asInt()).isOne();
    assertThat(loader.get("retainedBytes").asLong()).isBetween(4_000_000L, 4_500_000L);
  }

  @Tag("slow")
  @Test
  void retainedSizesAndPathsAgreeWithVisualVmOnADump() throws IOException {
    Path dump = base.resolve("heap.hprof");
    tomcat.host().jcmd("GC.heap_dump", dump.toString());
    Heap heap = HeapFactory.createHeap(dump.toFile());
    for (String name :
        List.of(
            "org.apache.jsp.index_jsp$Report",
            "org.apache.catalina.session.StandardSession",
            "org.apache.coyote.http11.Http11InputBuffer",
            "org.apache.catalina.mapper.Mapper")) {
      List<Instance> instances = heap.getJavaClassByName(name).getInstances();
      JsonNode ours =
          get("/heap/instances?retained=true&maxAge=1m&limit=10000&depth=0&class=" + name);
      long[] theirs = instances.stream().mapToLong(Instance::getRetainedSize).sorted().toArray();
      long[] sizes =
          ours.get("instances")
              .valueStream()
              .mapToLong(row -> row.get("retainedBytes").asLong())
              .sorted()
              .toArray();
      assertThat(sizes).as(name).isNotEmpty().isEqualTo(theirs);
    }

    // From the static field down, with VisualVM's steps inside the map left out.
    List<String> theirs = new ArrayList<>();
    Instance at = heap.getJavaClassByName("org.apache.jsp.index_jsp$Report").getInstances().get(0);
    for (;
        !at.getJavaClass().getName().equals("java.lang.Class");
        at = at.getNearestGCRootPointer()) {
      theirs.add(0, at.getJavaClass().getName());
    }
    theirs.removeIf(name -> name.startsWith("java.util.HashMap$"));
    JsonNode steps =
        get("/heap/paths?maxAge=1m&class=index_jsp$Report").at("/paths/0/example/steps");
    assertThat(texts(steps, "class")).endsWith("java.lang.Class", theirs.toArray(String[]::new));
    JsonNode cache = having(steps, "field", "CACHE");
    Instance map =
        (Instance) heap.getJavaClassByID(at.getInstanceId()).getValueOfStaticField("CACHE");
    assertThat(
            get("/objects/" + cache.get("id").asText() + "/retained?maxAge=1m")
                .get("bytes")
                .asLong())
        .isEqualTo(map.getRetainedSize());
  }
}
