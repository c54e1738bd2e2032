package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.harness.Census;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import io.heapside.harness.Jdk;
import io.heapside.harness.NativeFixture;
import io.heapside.heap.apps.Cell;
import io.heapside.heap.apps.FramesApp;
import io.heapside.heap.apps.Held;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The roots that the child reads from its copy of the threads, against jcmd. JVMTI does not report
 * a native method's argument, so a count that has it cannot come from a fallback.
 */
@EnabledIfSystemProperty(named = "os.arch", matches = "amd64")
class ReadRootsIT {
  private static final String APPS = "io.heapside.heap.apps.";
  private static final String COMPILED = "-Xcomp -XX:CompileCommand=compileonly,*FramesApp*::* ";
  private static final String C2 = COMPILED + "-XX:TieredStopAtLevel=4 -XX:-TieredCompilation ";

  /** The quick run takes each on one JDK, and the profile {@code full} on all. */
  private static final Map<String, Integer> MATRIX =
      Map.of(
          "-XX:CompileCommand=exclude,*FramesApp*::* -XX:+UseSerialGC",
          21,
          COMPILED + "-XX:TieredStopAtLevel=1 -XX:+UseParallelGC",
          25,
          C2 + "-XX:+UseG1GC -XX:HeapBaseMinAddress=40g",
          17,
          C2 + "-XX:+UseShenandoahGC -XX:-UseCompressedOops",
          0);

  record Configuration(Jdk jdk, String flags) {}

  static Stream<Configuration> configurations() throws IOException {
    boolean full = "full".equals(System.getProperty("heapside.matrix"));
    return Jdk.all().stream()
        .flatMap(
            jdk -> MATRIX.keySet().stream().sorted().map(flags -> new Configuration(jdk, flags)))
        .filter(each -> full || MATRIX.get(each.flags()) == each.jdk().feature());
  }

  @ParameterizedTest
  @MethodSource("configurations")
  void everyKindOfFrameHoldsWhatACollectionKeeps(Configuration configuration) {
    try (Host host =
        app(configuration.jdk(), false).flags(configuration.flags().split(" ")).start()) {
      List<String> holders = holders(host);
      Map<String, Census.Total> first = census(host);
      // JDK 17's histogram does not collect under Shenandoah, and counts what a weak JNI reference
      // has.
      host.jcmd("GC.run");
      Map<String, Census.Total> kept = Census.byJcmd(host, APPS);
      assertThat(kept.get(Held.class.getName()).count()).isEqualTo(holders.size());
      assertThat(kept).containsKey(Cell.class.getName());
      assertThat(first).isEqualTo(kept);
      assertThat(census(host)).as("after a collection has moved them").isEqualTo(kept);

      assertThat(get(host, "/heap/instances?class=Wrapper&limit=0").getInt("count")).isEqualTo(1);
      JsonPath listing = get(host, "/heap/instances?class=Held&limit=100");
      assertThat(listing.getList("instances.fields.holder", String.class))
          .containsExactlyInAnyOrderElementsOf(holders);
      assertThat(census(host))
          .as("after JVMTI has put the scalar-replaced object on the heap")
          .containsKey(APPS + "FramesApp$Wrapper")
          .isEqualTo(Census.byJcmd(host, APPS));
    }
  }

  @Test
  void aFrameThatTheChildCannotReadLeavesTheRootsToJvmti() throws IOException {
    Optional<Jdk> jdk = Jdk.all().stream().filter(each -> each.feature() >= 21).findFirst();
    assumeTrue(jdk.isPresent());
    try (Host host = app(jdk.get(), true).flags("-Djdk.trackAllThreads=false").start()) {
      List<String> holders = holders(host);
      List<String> found =
          get(host, "/heap/instances?class=Held&limit=100").getList("instances.fields.holder");
      assertThat(found)
          .containsExactlyInAnyOrderElementsOf(
              holders.stream().filter(holder -> !holder.equals("nativeArgument")).toList());
    }
  }

  private static HostBuilder app(Jdk jdk, boolean mountsVirtualThread) {
    return Host.of(FramesApp.class)
        .jdk(jdk)
        .flags("-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*FramesApp::rest")
        .flags("-XX:CompileCommand=dontinline,*FramesApp::live")
        .option("maxPause", "60s")
        .option("engine", "snapshot")
        .arguments(NativeFixture.library("frames").toString(), "" + mountsVirtualThread);
  }

  private static List<String> holders(Host host) {
    return List.of(host.await("holding ").substring("holding ".length()).split(","));
  }

  private static Map<String, Census.Total> census(Host host) {
    return Census.of(get(host, "/heap/histogram?limit=1000&match=" + APPS), APPS);
  }

  private static JsonPath get(Host host, String path) {
    return host.read().get(path).then().log().ifError().statusCode(200).extract().jsonPath();
  }
}
