package io.heapside.heap;

import static java.net.http.HttpResponse.BodyHandlers.discarding;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.heap.apps.BriefThreadsApp;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class BriefThreadsIT {
  /** Each refusal has estimated the pause for named roots, from a sample of the stacks. */
  @Test
  void threadsThatEndWhileTheirStacksAreSampledDoNotCrashTheHost() throws Exception {
    try (Host host = Host.of(BriefThreadsApp.class).start()) {
      HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
      HttpRequest request =
          HttpRequest.newBuilder(
                  URI.create(host.url() + "/heap/dominators?engine=snapshot&maxPause=1ms"))
              .header("Authorization", "Bearer " + Host.READ_TOKEN)
              .build();
      for (int i = 0; i < 1_500; i++) {
        assertThat(client.send(request, discarding()).statusCode()).isEqualTo(422);
      }
    }
  }
}
