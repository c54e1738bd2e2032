package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Census;
import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.harness.NativeFixture;
import io.heapside.heap.apps.Cell;
import io.heapside.heap.apps.Held;
import io.heapside.heap.apps.RandomHeapApp;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Both engines against jcmd, on random heaps with every kind of holder. The Maven profile {@code
 * full} runs every configuration on every JDK.
 */
class ExactnessIT {
  private static final String APPS = "io.heapside.heap.apps.";

  /**
   * @param always the JDKs on which the quick run includes it
   */
  record Flags(String words, int oldestJdk, List<Integer> always) {}

  private static final List<Flags> MATRIX =
      List.of(
          new Flags("-XX:+UseG1GC", 17, List.of(17, 21, 25)),
          new Flags("-XX:+UseParallelGC", 17, List.of(17)),
          new Flags("-XX:+UseSerialGC", 17, List.of(25)),
          new Flags("-XX:+UseShenandoahGC", 17, List.of()),
          new Flags("-XX:+UseZGC", 17, List.of(17)),
          new Flags("-XX:+UseG1GC -XX:-UseCompressedOops", 17, List.of()),
          new Flags(
              "-XX:+UseSerialGC -XX:-UseCompressedOops -XX:-UseCompressedClassPointers",
              17,
              List.of(17)),
          new Flags("-XX:+UseG1GC -XX:-UseCompressedClassPointers", 17, List.of()),
          new Flags("-XX:+UseG1GC -XX:ObjectAlignmentInBytes=16", 17, List.of()),
          new Flags("-XX:+UseG1GC -Xshare:off -XX:+UseStringDeduplication", 17, List.of()),
          new Flags("-XX:+UseG1GC -Xmx31g -XX:HeapBaseMinAddress=40g", 17, List.of()),
          new Flags("-XX:+UseG1GC -XX:+UseCompactObjectHeaders", 25, List.of()),
          new Flags("-XX:+UseParallelGC -XX:+UseCompactObjectHeaders", 25, List.of(25)),
          new Flags("-XX:+UseShenandoahGC -XX:+UseCompactObjectHeaders", 25, List.of()),
          new Flags("-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational", 25, List.of()),
          new Flags(
              "-XX:+UseShenandoahGC -XX:+UnlockDiagnosticVMOptions -XX:ShenandoahGCHeuristics=aggressive",
              17,
              List.of()));

  record Configuration(Jdk jdk, String flags) {}

  static Stream<Configuration> configurations() throws IOException {
    boolean full = "full".equals(System.getProperty("heapside.matrix"));
    return Jdk.all().stream()
        .flatMap(
            jdk ->
                MATRIX.stream()
                    .filter(flags -> jdk.feature() >= flags.oldestJdk())
                    .filter(flags -> full || flags.always().contains(jdk.feature()))
                    .map(flags -> new Configuration(jdk, flags.words())));
  }

  @ParameterizedTest
  @MethodSource("configurations")
  void bothEnginesCountAndListWhatACollectionKeeps(Configuration configuration) {
    boolean forks = !configuration.flags().contains("ZGC");
    try (Host host = start(configuration)) {
      List<String> holders =
          List.of(host.send("list").await("done list ").substring(10).split(","));
      List<Map<String, Census.Total>> censuses = new ArrayList<>();
      for (String engine : forks ? List.of("snapshot", "jvmti") : List.of("jvmti")) {
        censuses.add(census(host, engine));
        assertListed(host, engine, holders);
      }

      JsonPath automatic = get(host, "/heap/histogram?limit=0&engine=auto");
      assertThat(automatic.getString("scan.engine")).isEqualTo(forks ? "snapshot" : "jvmti");
      assertThat(String.valueOf(automatic.getString("scan.reason")))
          .contains(forks ? "null" : "ZGC");

      host.send("churn").await("done churn");
      for (int round = 0; round < 3; round++) {
        censuses.add(census(host, "auto"));
        assertListed(host, "auto", holders);
      }
      censuses.add(census(host, "jvmti"));

      host.send("collect").await("done collect");
      Map<String, Census.Total> kept = comparable(Census.byJcmd(host, APPS));
      assertThat(kept.get(Cell.class.getName()).count()).isGreaterThan(500);
      assertThat(censuses).allSatisfy(census -> assertThat(census).isEqualTo(kept));
    }
  }

  private static Host start(Configuration configuration) {
    return Host.of(RandomHeapApp.class)
        .jdk(configuration.jdk())
        .flags("-Xmx256m", "-XX:+ExplicitGCInvokesConcurrent", "-XX:CompileCommand=quiet")
        .flags("-XX:CompileCommand=dontinline,*Holders::pause")
        .flags("-Djdk.virtualThreadScheduler.parallelism=2")
        .flags(configuration.flags().split(" "))
        .option("maxPause", "60s")
        .arguments(
            Integer.toString(configuration.flags().hashCode() + configuration.jdk().feature()),
            NativeFixture.library("holders").toString())
        .start();
  }

  private static Map<String, Census.Total> census(Host host, String engine) {
    return comparable(
        Census.of(
            get(host, "/heap/histogram?limit=1000&match=" + APPS + "&engine=" + engine), APPS));
  }

  /** The application's own threads and references come and go with its commands. */
  private static Map<String, Census.Total> comparable(Map<String, Census.Total> census) {
    census.keySet().removeIf(name -> name.startsWith(RandomHeapApp.class.getName()));
    return census;
  }

  private static void assertListed(Host host, String engine, List<String> holders) {
    JsonPath reply =
        get(host, "/heap/instances?class=" + Held.class.getName() + "&engine=" + engine);
    assertThat(reply.getList("instances.fields.holder", String.class))
        .as(engine)
        .containsExactlyInAnyOrderElementsOf(holders);
    assertThat(reply.getInt("count")).isEqualTo(holders.size());
    assertThat(reply.getBoolean("complete")).isTrue();
  }

  private static JsonPath get(Host host, String path) {
    return host.read().get(path).then().log().ifError().statusCode(200).extract().jsonPath();
  }
}
