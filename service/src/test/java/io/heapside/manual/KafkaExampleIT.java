package io.heapside.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Arrival;
import io.heapside.harness.Example;
import io.heapside.harness.Host;
import io.heapside.harness.HostBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class KafkaExampleIT {
  @ParameterizedTest
  @EnumSource
  void thePartitionsAreThoseThatTheAdminClientLists(Arrival arrival, @TempDir Path directory)
      throws IOException {
    String config = directory.resolve("server.properties").toString();
    String address = configure(Path.of(config));
    try (Host format =
        tool("kafka.tools.StorageTool", "format", "-t", "q1Sh-9_ISia_zwGINzRvyQ", "-c", config)) {
      assertThat(format.awaitExit()).as("after: %s", format.err()).isZero();
    }
    HostBuilder builder =
        Example.KAFKA.java("kafka.Kafka", config).flags("-Xmx512m").option("maxPause", "60s");
    try (Host broker = arrival.launch(builder);
        Host client = tool("io.heapside.examples.kafka.Traffic", address)) {
      for (String command :
          List.of("create orders 3", "create payments 1", "send orders 100", "send payments 7")) {
        client.send(command).await("done");
      }

      arrival.enter(broker, builder);
      List<String> table = Transcript.of("examples.md").section("Kafka").run(broker).get(0);
      arrival.leave(broker);

      assertThat(table.subList(1, table.size()))
          .hasSize(4)
          .containsExactlyInAnyOrderElementsOf(offsets(client));
      client.send("send payments 5").await("done");
      assertThat(offsets(client)).contains("payments,0,12");
    }
  }

  /** Writes the example's file with free ports, and returns the broker's address. */
  private static String configure(Path file) throws IOException {
    try (ServerSocket broker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ServerSocket controller = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Files.writeString(
          file,
          Files.readString(Example.KAFKA.file("server.properties"))
              .replace(":9092", ":" + broker.getLocalPort())
              .replace(":9093", ":" + controller.getLocalPort())
              .replace("kafka-data", file.resolveSibling("data").toString()));
      return "127.0.0.1:" + broker.getLocalPort();
    }
  }

  private static Host tool(String main, String... arguments) {
    return Example.KAFKA.java(main, arguments).withoutAgent().launch();
  }

  private static List<String> offsets(Host client) {
    int before = client.out().lines().size();
    client.send("offsets").await("done");
    List<String> lines = client.out().lines();
    return lines.subList(before, lines.size() - 1);
  }
}
