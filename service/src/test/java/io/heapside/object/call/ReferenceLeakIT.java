package io.heapside.object.call;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.object.call.apps.MillionCalls;
import org.junit.jupiter.api.Test;

class ReferenceLeakIT {
  @Test
  void aMillionCallsLeakNoReferences() {
    try (Host host =
        Host.java(MillionCalls.class.getName())
            .flags("-Xmx32m", "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"))
            .withoutAgent()
            .launch()) {
      host.send("400").await("done:");
      String before = referenceCounts(host);

      assertThat(host.send("1000000").await("done:"))
          .isEqualTo("done: counted=250100 thrown=2501 alive=0");
      assertThat(referenceCounts(host)).isEqualTo(before);
    }
  }

  private static String referenceCounts(Host host) {
    return host.jcmd("Thread.print")
        .lines()
        .filter(line -> line.startsWith("JNI global refs"))
        .findFirst()
        .orElseThrow();
  }
}
