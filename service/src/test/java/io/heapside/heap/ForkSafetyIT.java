package io.heapside.heap;

import static io.heapside.heap.ChainHost.COUNT;
import static io.heapside.heap.ChainHost.await;
import static io.heapside.heap.ChainHost.signal;
import static io.heapside.heap.ChainHost.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapside.heap.apps.ChainApp;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ForkSafetyIT {
  @AutoClose static ChainHost chain = ChainHost.start(ChainHost.builder());

  @BeforeAll
  static void installHandlers() {
    chain.host().send("install handlers").await("done");
  }

  @AfterEach
  void nothingIsLeftAndTheNextQueryWorks() throws Exception {
    await("the child to be reaped", () -> chain.children().isEmpty());
    assertThat(chain.host().directory().toFile().list())
        .containsExactlyInAnyOrder("metrics", "read", "admin");
    chain.assertCountsBy("snapshot");
  }

  @Test
  void theChildHoldsNoDescriptorAndIsFirstForTheOomKiller() throws Exception {
    assertIsolated(chain);
  }

  @Test
  void theChildRunsNoneOfTheHostsSignalHandlers() throws Exception {
    var caught = chain.catchChild(COUNT);
    for (String name : new String[] {"USR1", "TERM", "QUIT", "CONT"}) {
      signal(caught.pid(), name);
    }
    caught.request().get().then().body("scan.engine", equalTo("snapshot"));
  }

  @Test
  void aKilledChildIsAFallback() throws Exception {
    var caught = chain.catchChild(COUNT);
    signal(caught.pid(), "KILL");
    caught
        .request()
        .get()
        .then()
        .body("count", equalTo(ChainApp.LINKS))
        .body("scan.engine", equalTo("jvmti"))
        .body("scan.reason", containsString("killed by signal 9"));
  }

  @Test
  @Tag("slow")
  void aChildThatHangsTimesOut() throws Exception {
    chain
        .catchChild(COUNT + "&engine=snapshot")
        .request()
        .get()
        .then()
        .statusCode(503)
        .body("detail", containsString("timed out"));
  }

  @Test
  @Tag("slow")
  void underSeccompTheChildIsStillIsolatedAndAFailedForkIsAFallback() throws Exception {
    try (ChainHost confined = ChainHost.start(ChainHost.builder())) {
      confined.host().send("refuse close_range").await("done refuse close_range true");
      assertIsolated(confined);
      confined.host().send("refuse fork").await("done refuse fork true");
      confined.assertCountsBy("jvmti");
      confined
          .host()
          .read()
          .get(COUNT + "&engine=snapshot")
          .then()
          .statusCode(503)
          .body("detail", containsString("fork failed"));
    }
  }

  @Test
  void theChildDiesWithTheHost() throws Exception {
    try (ChainHost doomed = ChainHost.start(ChainHost.builder())) {
      long child = doomed.catchChild(COUNT).pid();
      signal(doomed.host().pid(), "KILL");
      await("the child's death", () -> !status(child).contains("State:\tT"));
      assertThat(status(child)).matches("(?s)|.*State:\t[ZXR].*");
    }
  }

  /** Only root may list the descriptors of a process that cannot be dumped. */
  private static void assertIsolated(ChainHost parent) throws Exception {
    var caught = parent.catchChild(COUNT);
    Path child = Path.of("/proc/" + caught.pid());
    String score = Files.readString(child.resolve("oom_score_adj")).strip();
    File[] descriptors = child.resolve("fd").toFile().listFiles();
    signal(caught.pid(), "CONT");
    caught.request().get().then().body("scan.engine", equalTo("snapshot"));
    assertThat(score).isEqualTo("1000");
    assumeTrue(descriptors != null);
    assertThat(descriptors).isEmpty();
  }
}
