package io.heapside.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Example;
import io.heapside.harness.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The pages that use the demo, and the client that openapi-generator makes of openapi.yaml. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DemoManualIT {
  @AutoClose static Host demo;

  @BeforeAll
  static void openTheShop(@TempDir Path directory) throws IOException {
    Path adminToken = Files.writeString(directory.resolve("admin"), Host.ADMIN_TOKEN);
    demo =
        Host.java("-jar", Host.JAR.toString(), "demo", "--port", "0")
            .withoutAgent()
            .environment("HEAPSIDE_TOKEN", Host.READ_TOKEN)
            .environment("HEAPSIDE_ADMIN_TOKEN_FILE", adminToken.toString())
            .environment("HEAPSIDE_MAX_PAUSE", "60s")
            .start();
    demo.await("curl ");
  }

  @Test
  void theQuickStartPrintsWhatItShows() throws IOException {
    assertThat(Transcript.of("quick-start.md").run(demo)).hasSize(3);
  }

  @Test
  void findingALeakPrintsWhatItShows() throws IOException {
    assertThat(Transcript.of("finding-a-leak.md").run(demo)).hasSize(5);
  }

  @Test
  void theGeneratedClientFindsTheLeak() {
    List<String> lines = client("FindLeak", Host.READ_TOKEN);

    assertThat(lines.get(0)).isEqualTo("suspect: Checkout.listeners under static Shop.INSTANCE");
    assertThat(lines.get(1)).matches("expired: \\d{5}");
    assertThat(lines.get(2)).contains("number=1,", "state=EXPIRED");
    assertThat(lines)
        .endsWith("step: Checkout.listeners", "step: [0]", "step: Checkout$DiscountListener.cart");
  }

  @Test
  @Order(Integer.MAX_VALUE) // It changes a cart.
  void theGeneratedClientSendsAndDecodesEveryKindOfBody() {
    assertThat(client("OtherRoutes", Host.ADMIN_TOKEN))
        .containsExactly(
            "second page at 2",
            "checks true",
            "metrics true",
            "access admin",
            "appended a+b ca+b c",
            "written null",
            "problem 404 [io.heapside.demo.Checkout]");
  }

  private static List<String> client(String main, String token) {
    try (Host client =
        Example.CLIENT
            .java("io.heapside.examples.client." + main, demo.url())
            .withoutAgent()
            .environment("TOKEN", token)
            .launch()) {
      assertThat(client.awaitExit()).as("after: %s", client.err()).isZero();
      return client.out().lines();
    }
  }
}
