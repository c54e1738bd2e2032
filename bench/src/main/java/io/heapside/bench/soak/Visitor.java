package io.heapside.bench.soak;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.SoakApp.Litter;
import io.heapside.bench.app.SoakApp.Moving;
import io.heapside.bench.app.SoakApp.Parked;
import io.heapside.bench.app.SoakApp.Plugin;
import io.heapside.bench.app.SoakApp.Stable;
import io.heapside.bench.rig.Api;
import io.heapside.bench.rig.Census;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Sends one request after another, each of a random kind, and checks the replies. */
final class Visitor {
  /** The soak is not about time, and may share its machine. */
  private static final String PATIENT = "&maxPause=1m";

  private static final String HISTOGRAM = "/heap/histogram?limit=100000" + PATIENT;

  /**
   * How many instances of a class are live at any moment.
   *
   * @param stable whether all of them must be found again for a listing
   */
  private record Population(Class<?> type, int least, int most, boolean stable) {}

  private static final List<Population> POPULATIONS =
      List.of(
          new Population(Stable.class, Stable.COUNT, Stable.COUNT, true),
          new Population(Parked.class, Parked.COUNT, Parked.COUNT, true),
          new Population(Moving.class, Moving.COUNT, Moving.COUNT, false),
          new Population(Plugin.class, Plugin.KEPT, Plugin.KEPT + 1, false),
          new Population(Litter.class, 0, Litter.MOST, false));

  private final Api api;
  private final Random random;
  private final Consumer<String> faults;

  Visitor(Api api, long seed, Consumer<String> faults) {
    this.api = api;
    this.random = new Random(seed);
    this.faults = faults;
  }

  void visit() throws IOException, InterruptedException {
    Population population = POPULATIONS.get(random.nextInt(POPULATIONS.size()));
    String listing = "/heap/instances?limit=1000&class=" + population.type().getName() + PATIENT;

    switch (random.nextInt(10)) {
      case 0 -> abandon(listing);
      case 1 -> abandonHistogram();
      case 2, 3 -> checkHistogram(api.get(HISTOGRAM));
      default -> checkListing(population, api.get(listing));
    }
  }

  void abandonHistogram() throws IOException, InterruptedException {
    abandon(HISTOGRAM);
  }

  /** Hangs up before, during or after the scan, politely or with a reset, having read nothing. */
  private void abandon(String path) throws IOException, InterruptedException {
    URI url = URI.create(api.url());
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket.setSoLinger(random.nextBoolean(), 0);
      String request =
          "GET %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n\r\n"
              .formatted(path, url.getAuthority(), api.token());
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      Thread.sleep(random.nextInt(60));
    }
  }

  private void checkHistogram(JsonNode reply) {
    Census census = Census.of(reply);
    String context =
        census.counts().getOrDefault("(transient classes)", 0L)
            + " of transient classes; "
            + reply.path("scan");
    POPULATIONS.forEach(p -> checkCount("histogram", p, census.count(p.type()), context));
  }

  private void checkCount(String route, Population population, long count, String context) {
    if (count < population.least() || count > population.most()) {
      faults.accept(
          "wrong count of %s in a %s: %d, not %d to %d; %s"
              .formatted(
                  population.type().getSimpleName(),
                  route,
                  count,
                  population.least(),
                  population.most(),
                  context));
    }
  }

  private void checkListing(Population population, JsonNode reply)
      throws IOException, InterruptedException {
    long count = reply.required("count").asLong();
    checkCount("listing", population, count, reply.path("scan").toString());
    JsonNode instances = reply.required("instances");
    long distinct =
        instances
            .valueStream()
            .filter(instance -> instance.path("class").asText().equals(population.type().getName()))
            .map(instance -> instance.required("id").asText())
            .distinct()
            .count();
    long missing = reply.path("missing").asLong();
    boolean complete = reply.required("complete").asBoolean();
    String evidence =
        " of %s: count %d, %d listed, %d distinct, %d missing, complete %b; %s"
            .formatted(
                population.type().getSimpleName(),
                count,
                instances.size(),
                distinct,
                missing,
                complete,
                reply.path("scan"));
    if (distinct != instances.size() || distinct + missing != count || complete != (missing == 0)) {
      faults.accept("inconsistent listing" + evidence);
    } else if (population.stable() && !complete) {
      faults.accept("incomplete listing" + evidence);
    } else if (population.stable() && distinct > 0) {
      checkObject(instances.get(random.nextInt(instances.size())));
    }
  }

  private void checkObject(JsonNode listed) throws IOException, InterruptedException {
    JsonNode read = api.get("/objects/" + listed.required("id").asText());
    if (!read.requiredAt("/fields/serial").equals(listed.requiredAt("/fields/serial"))) {
      faults.accept("an id changed its object: " + listed + " became " + read);
    }
  }
}
