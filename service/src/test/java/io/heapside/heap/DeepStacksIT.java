package io.heapside.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.heap.apps.DeepStacksApp;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class DeepStacksIT {
  private static final int THREADS = 300;
  private static final int FRAMES = 100;
  private static final String PAYLOADS = "/heap/instances?class=Payload";

  private static Host start(Jdk jdk, String kind) {
    Host host =
        Host.of(DeepStacksApp.class)
            .jdk(jdk)
            .flags(
                "-XX:TieredStopAtLevel=4",
                "-Xbatch",
                "-XX:MaxRecursiveInlineLevel=0",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,*DeepStacksApp*::*",
                "-XX:CompileCommand=dontinline,*DeepStacksApp::rest")
            .arguments("" + THREADS, "" + FRAMES, kind)
            .start();
    host.await("parked");
    return host;
  }

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void framesThatNeedNoDeoptimizationAreNotHeldAgainstAScan(Jdk jdk) {
    try (Host host = start(jdk, "plain")) {
      int estimate = host.read().get("/heap/dominators?maxPause=1ms").path("estimatedPauseMs");
      assertThat(estimate).isBetween(THREADS * FRAMES / 1000, 150);
    }
  }

  @ParameterizedTest
  @MethodSource(Jdk.ALL)
  void framesThatNeedItAreCountedWithoutItButRefusedBeforehandForAListing(Jdk jdk) {
    try (Host host = start(jdk, "holding")) {
      host.read().get(PAYLOADS + "&limit=0").then().body("count", equalTo(THREADS * FRAMES));
      host.read()
          .get(PAYLOADS)
          .then()
          .statusCode(422)
          .body("detail", containsString("snapshot engine gave no answer: it would stop"));
      host.read()
          .get(PAYLOADS + "&maxPause=1m")
          .then()
          .body("count", equalTo(THREADS * FRAMES))
          .body("complete", equalTo(true));
    }
  }
}
