package io.heapside.bench.shapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.bench.app.Leak;
import io.heapside.bench.app.ReferenceApp;
import io.heapside.bench.app.ShapeApp;
import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Census;
import io.heapside.bench.rig.Subject;
import io.heapside.bench.scenario.Answer;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Locale;

/** Each route's question to one host, judged by what the host has built and by jcmd's census. */
final class Exam {
  private static final int PAGE = 100;

  private final Shape shape;
  private final Subject subject;
  private final Census census;
  private final String itemClass;
  private final String holderId;
  private String lastItemId = "";
  private long leaked;

  Exam(Shape shape, Subject subject, Census census) throws IOException, InterruptedException {
    this.shape = shape;
    this.subject = subject;
    this.census = census;
    itemClass = shape.itemClass().getName();
    holderId = subject.idOfStatic(shape.app(), shape.holder());
  }

  /** Does what must come before the question, and is not timed. */
  void prepare(Route route, Client client) throws IOException, InterruptedException {
    if ((route == Route.PATH || route == Route.REFERRERS) && lastItemId.isEmpty()) {
      client.insist(() -> ask(Route.WHERE, client));
    }
    if (route == Route.GROWTH) {
      client.insist(
          () -> {
            client.takeBaseline();
            return route;
          });
    }
    if (route == Route.GROWTH || (route == Route.WASTE && leaked == 0)) {
      leaked = (long) subject.host().number("leak");
    }
  }

  Answer ask(Route route, Client client) throws IOException, InterruptedException {
    JsonNode reply =
        route == Route.CLASSES || route == Route.THREADS
            ? subject.api().get(pathOf(route))
            : client.scan(pathOf(route));
    Answer answer = judge(route, reply);
    return route.hasEngines() ? answer.scannedBy(client.engine().toString(), reply) : answer;
  }

  private String pathOf(Route route) {
    return switch (route) {
      case INSTANCES -> "/heap/instances?class=" + itemClass;
      case WHERE ->
          "/heap/instances?class=%s&where=%s"
              .formatted(itemClass, URLEncoder.encode("serial == " + (shape.items - 1), UTF_8));
      case HISTOGRAM -> "/heap/histogram?limit=1000000";
      case DOMINATORS -> "/heap/dominators";
      case PATH -> "/objects/" + lastItemId + "/path";
      case PATHS -> "/heap/paths?class=" + itemClass;
      case REFERRERS -> "/objects/" + lastItemId + "/referrers";
      case RETAINED -> "/objects/" + holderId + "/retained";
      case SUSPECTS -> "/heap/suspects";
      case GROWTH -> "/heap/growth?since=latest&limit=1000";
      case WASTE -> "/heap/waste?limit=100";
      case CLASSES -> "/classes?match=io.heapside.bench.app.Clone";
      case THREADS -> "/threads";
      case NATIVE_REFERENCES -> "/native/references";
    };
  }

  private Answer judge(Route route, JsonNode reply) {
    return switch (route) {
      case INSTANCES -> listing(reply, shape.items);
      case WHERE -> {
        lastItemId = reply.at("/instances/0/id").asText();
        int serial = reply.at("/instances/0/fields/serial").asInt(-1);
        yield serial == shape.items - 1 ? listing(reply, 1) : said(false, "item %d", serial);
      }
      case HISTOGRAM -> histogram(Census.of(reply));
      case DOMINATORS -> dominators(reply);
      case PATH -> {
        JsonNode steps = reply.required("steps");
        String root = reply.at("/root/field").asText();
        boolean arrives = steps.path(steps.size() - 1).path("id").asText().equals(lastItemId);
        yield said(arrives && root.equals(shape.holder()), "from `%s`", root);
      }
      case PATHS -> {
        long count = reply.required("count").asLong();
        String root = reply.at("/paths/0/example/root/field").asText();
        yield said(
            count == shape.items && root.equals(shape.holder()), "%,d from `%s`", count, root);
      }
      case REFERRERS -> {
        long count = reply.required("count").asLong();
        yield said(count == shape.referencesToLastItem(), "%,d", count);
      }
      case RETAINED -> {
        JsonNode row = rowOf(reply.required("classes"), "class", itemClass);
        long count = row.path("count").asLong();
        yield said(
            count == shape.items && row.path("bytes").asLong() == itemBytes(), "%,d items", count);
      }
      case SUSPECTS -> suspects(reply);
      case GROWTH -> {
        long grown =
            rowOf(reply.required("classes"), "class", Leak.class.getName())
                .path("countDelta")
                .asLong();
        yield said(grown == Leak.BATCH, "%,d more", grown);
      }
      case WASTE -> {
        // Copies are counted beside one example, and the constant makes up for that.
        long copies =
            rowOf(reply.required("commonStrings"), "value", Leak.TEXT).path("copies").asLong();
        yield said(copies == leaked, "%,d copies", copies);
      }
      case CLASSES -> {
        long count = reply.required("count").asLong();
        yield said(count == (shape == Shape.CLASSES ? shape.items + 1 : 0), "%,d match", count);
      }
      case THREADS -> threads(reply);
      case NATIVE_REFERENCES -> {
        long count = reply.required("count").asLong();
        yield said(count > 0 && count == sum(reply.required("classes")), "%,d", count);
      }
    };
  }

  private Answer listing(JsonNode reply, int expected) {
    long count = reply.required("count").asLong();
    long matched = reply.required("matched").asLong();
    boolean right =
        reply.required("complete").asBoolean()
            && count == shape.items
            && matched == expected
            && reply.required("instances").size() == Math.min(PAGE, expected);
    return said(right, "%,d of %,d", matched, count);
  }

  private Answer histogram(Census ours) {
    boolean right =
        ours.count(shape.itemClass()) == shape.items
            && ours.bytes(shape.itemClass()) == itemBytes()
            && ours.count(ShapeApp.Local.class) == shape.threads();
    String inFrames = shape.threads() == 0 ? "" : "; %3$,d in frames, for jcmd %4$,d";
    return said(
        right,
        "%,d objects, %s" + inFrames,
        ours.objects(),
        megabytes(ours.bytes()),
        ours.count(ShapeApp.Local.class),
        census.count(ShapeApp.Local.class));
  }

  private Answer dominators(JsonNode reply) {
    long top = reply.at("/nodes/0/retainedBytes").asLong();
    long heap = reply.required("heapBytes").asLong();
    boolean right = top >= itemBytes() && top <= heap && isNearCensus(heap);
    return said(
        right && (!shape.fillsTheHeap() || isNearCensus(top)),
        "%s of %s in one",
        megabytes(top),
        megabytes(heap));
  }

  private Answer suspects(JsonNode reply) {
    JsonNode suspects = reply.required("suspects");
    JsonNode first = suspects.path(0);
    boolean named = first.at("/path/root/field").asText().equals(shape.holder());
    return said(
        isNearCensus(reply.required("heapBytes").asLong()) && (named || !shape.fillsTheHeap()),
        "%d, the first of %s",
        suspects.size(),
        megabytes(first.path("retainedBytes").asLong()));
  }

  private Answer threads(JsonNode reply) {
    int platform = reply.required("platform").asInt();
    int virtual = reply.required("virtual").asInt();
    int others = platform + virtual - shape.threads() - ReferenceApp.PARKED_THREADS;
    JsonNode parked = rowOf(reply.required("threads"), "name", "parked-0");
    boolean deep = parked.isMissingNode() || parked.path("stack").size() >= ReferenceApp.FRAMES;
    boolean right =
        reply.required("complete").asBoolean()
            && others > 0
            && others < (shape.isServer() ? 200 : 20)
            && deep;
    return said(right, "%,d platform, %,d virtual", platform, virtual);
  }

  /** jcmd also counts what only Heapside and the JVM hold. */
  private boolean isNearCensus(long bytes) {
    return Math.abs(census.bytes() - bytes) < 12_000_000;
  }

  private long itemBytes() {
    return census.bytes(shape.itemClass());
  }

  private static long sum(JsonNode rows) {
    return rows.findValues("count").stream().mapToLong(JsonNode::asLong).sum();
  }

  private static JsonNode rowOf(JsonNode rows, String member, String value) {
    for (JsonNode row : rows) {
      if (row.path(member).asText().equals(value)) {
        return row;
      }
    }
    return rows.path(-1);
  }

  private static String megabytes(long bytes) {
    return Samples.format(bytes / 1e6) + " MB";
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static Answer said(boolean right, String format, Object... figures) {
    return new Answer(String.format(Locale.ROOT, format, figures), right);
  }
}
