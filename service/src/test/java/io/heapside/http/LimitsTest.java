package io.heapside.http;

import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.config.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The real server, with routes that block or flood on demand. */
class LimitsTest {
  private static final String TOKEN = "Authorization: Bearer r";
  private static final Duration PATIENT = Duration.ofMinutes(1);
  private static final Duration IMPATIENT = Duration.ofMillis(300);

  private final Semaphore floodsEnded = new Semaphore(0);
  private final List<Wire> wires = new ArrayList<>();
  private HttpServer server;

  private void start(Duration maxStall) {
    List<Route> routes =
        List.of(
            new Route(GET, "/health/live", Access.NONE, h -> call -> call.status(204)),
            new Route(GET, "/small", Access.READ, h -> call -> call.status(204)),
            new Route(GET, "/slow", Access.READ, h -> LimitsTest::dawdle),
            new Route(POST, "/body", Access.READ, h -> Call::body),
            new Route(GET, "/large/file", Access.NONE, h -> this::flood),
            new Route(GET, "/large/metrics", Access.METRICS, h -> this::flood),
            new Route(GET, "/large/heap", Access.READ, h -> this::flood));
    Map<String, String> environment = Map.of("HEAPSIDE_TOKEN", "r");
    Options options = Options.load("port=0", environment);
    Tokens tokens = new Tokens(new ReadToken(options, environment), options);
    server = new HttpServer(options, new Dispatcher(routes, tokens, null), maxStall);
  }

  /** Writes far more than the sockets' buffers hold. */
  private void flood(Call call) throws IOException {
    try {
      OutputStream out = call.stream("text/plain");
      byte[] block = new byte[1 << 16];
      for (int i = 0; i < 1_000; i++) {
        out.write(block);
      }
    } finally {
      floodsEnded.release();
    }
  }

  private static void dawdle(Call call) throws IOException {
    LockSupport.parkNanos(IMPATIENT.multipliedBy(3).toNanos());
    call.json(json -> json.writeString("x".repeat(50_000) + "done"));
  }

  private Wire connect() throws IOException {
    Wire wire = new Wire(server.url());
    wires.add(wire);
    return wire;
  }

  private void occupy(int slots, String target, String... headers) throws IOException {
    for (int i = 0; i < slots; i++) {
      assertThat(connect().request(target, headers).status()).isEqualTo(200);
    }
    assertThat(connect().request(target, headers).head()).contains(" 429 ", "Retry-After: 1");
  }

  private Wire post(String body) throws IOException {
    return connect().request("POST /body", TOKEN, "Content-Length: " + body.length()).send(body);
  }

  @AfterEach
  void stop() throws IOException {
    for (Wire wire : wires) {
      wire.close();
    }
    server.close();
  }

  @Test
  void callersWhoDoNotReadFillOnlyTheSlotsOfTheirOwnKind() throws IOException {
    start(PATIENT);
    occupy(CallSlots.FILE_CALLS, "GET /large/file");
    occupy(CallSlots.METRICS_CALLS, "GET /large/metrics", TOKEN);
    occupy(CallSlots.HEAP_CALLS, "GET /large/heap", TOKEN);

    assertThat(connect().request("GET /health/live").status()).isEqualTo(204);
  }

  @Test
  void aRequestThatBlocksAfterManyQuickOnesHoldsUpNoProbe() throws IOException {
    start(PATIENT);
    for (int round = 0; round < 20; round++) {
      Wire wire = connect();
      for (int i = 0; i < 30 + round; i++) {
        assertThat(wire.request("GET /small", TOKEN).status()).isEqualTo(204);
      }
      assertThat(wire.request("GET /large/heap", TOKEN).status()).isEqualTo(200);

      assertThat(connect().request("GET /health/live").status()).isEqualTo(204);
    }
  }

  @Test
  void aCallerWhoDoesNotReadLosesItsSlotAndCanTellThatTheReplyIsCut() throws Exception {
    start(IMPATIENT);
    Wire stalled = connect().request("GET /large/heap", TOKEN);

    assertThat(floodsEnded.tryAcquire(20, SECONDS)).isTrue();
    assertThat(stalled.head()).contains("chunked");
    assertThat(stalled.rest().endsWith("\r\n0\r\n\r\n")).as("has the last chunk").isFalse();
  }

  @Test
  void aReplacedConnectorLeavesThePortOpen() throws Exception {
    start(PATIENT);
    assertThat(connect().request("GET /health/live").status()).isEqualTo(204);
    server.replaceConnector();

    for (int i = 0; i < 10; i++) {
      assertThat(connect().request("GET /health/live").status()).isEqualTo(204);
    }
  }

  @Test
  void aCallerWhoWithholdsItsBodyIsRefused() throws IOException {
    start(IMPATIENT);

    assertThat(connect().request("POST /body", TOKEN, "Content-Length: 9").status()).isEqualTo(400);
  }

  @Test
  void aSlowHandlerIsNoStall() throws IOException {
    start(IMPATIENT);

    assertThat(connect().request("GET /slow", TOKEN, "Connection: close").rest())
        .startsWith("HTTP/1.1 200")
        .contains("done");
  }

  @Test
  void aBodyIsLimitedInSizeAndNesting() throws IOException {
    start(PATIENT);

    assertThat(post(" ".repeat(Call.MAX_BODY_BYTES - 1) + "1").status()).isEqualTo(200);
    assertThat(post(" ".repeat(Call.MAX_BODY_BYTES) + "1").status()).isEqualTo(413);
    assertThat(post("[".repeat(64) + "]".repeat(64)).status()).isEqualTo(200);
    assertThat(post("[".repeat(65) + "]".repeat(65)).status()).isEqualTo(400);
  }

  @Test
  void strangersWhoHoldConnectionsOpenCrowdOutOnlyEachOther() throws IOException {
    start(PATIENT);
    Wire known = connect();
    assertThat(known.request("GET /small", TOKEN).status()).isEqualTo(204);
    Wire firstStranger = connect();
    for (int i = 0; i < 3 * Connections.MAX_STRANGERS; i++) {
      connect().send("GET /health/live HT");
    }

    assertThat(firstStranger.rest()).isEmpty();
    assertThat(connect().request("GET /health/live").status()).isEqualTo(204);
    assertThat(connect().request("GET /small", TOKEN).status()).isEqualTo(204);
    assertThat(known.request("GET /small", TOKEN).status()).isEqualTo(204);
  }

  @Test
  void aStrangerGetsOneReplyForEachConnection() throws IOException {
    start(PATIENT);
    for (String path : List.of("/health/live", "/small", "/absent")) {
      String twice = ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").repeat(2);

      assertThat(connect().send(twice).rest()).containsOnlyOnce("HTTP/1.1 ");
    }
  }

  @Test
  void pastTheLimitAConnectionWithATokenIsServedButNotKept() throws IOException {
    start(PATIENT);
    for (int i = 0; i < Connections.MAX_KNOWN; i++) {
      assertThat(connect().request("GET /small", TOKEN).head()).doesNotContain("close");
    }

    assertThat(connect().request("GET /small", TOKEN).rest()).startsWith("HTTP/1.1 204");
  }
}
